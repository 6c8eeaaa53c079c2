// kaitai.js BYTEWRIGHT: Kaitai's compiler has to accept the standard schemas, and its JavaScript has
// to read running status to the values that bytewright gets.
'use strict';
const assert = require('assert');
const {execFileSync} = require('child_process');
const fs = require('fs');
const path = require('path');
const yaml = require('js-yaml');
const compiler = require('kaitai-struct-compiler');
const KaitaiStream = require('kaitai-struct/KaitaiStream');

const folder = path.join(__dirname, '../../schemas/standard');
const compile = name =>
    compiler.compile('javascript', yaml.load(fs.readFileSync(path.join(folder, name), 'utf8')), null, false);

async function main(bytewright) {
    // A gzip member ends where its deflate stream does, which Kaitai cannot say.
    const names = fs.readdirSync(folder).filter(name => name !== 'gzip.ksy');
    for (const name of names)
        await compile(name);

    const exports = {};
    new Function('exports', 'require', (await compile('midi.ksy'))['Midi.js'])(exports, require);
    const file = Buffer.from('4d546864000000060000000100604d54726b0000001c' +
        '00913c40' + '81003e41' + '104042' + '00c205' + '0106' + '00ff010178' + '00c207' + '00ff2f00', 'hex');
    const theirs = new exports.Midi(new KaitaiStream(new Uint8Array(file).buffer)).tracks[0].body.events;
    const ours = JSON.parse(execFileSync(bytewright, ['export', '-', '--to', 'json'], {input: file})).tracks[0].events;
    const data = ({body}) => [body.key, body.velocity, body.value, body.text];
    assert.deepStrictEqual(theirs.map(event => event.statusInForce), [0x91, 0x91, 0x91, 0xc2, 0xc2, 0xff, 0xc2, 0xff]);
    assert.deepStrictEqual(theirs.map(event => [event.delta.value, event.statusInForce, ...data(event)]),
                           ours.map(event => [event.delta, event.status, ...data(event)]));
    console.log(`Kaitai compiles ${names.length} schemas, and agrees on ${ours.length} MIDI events`);
}

main(process.argv[2]).catch(error => {
    console.error(String(error));
    process.exitCode = 1;
});
