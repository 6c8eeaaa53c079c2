// compare.js FOLDER: has Kaitai's JavaScript read the files that `make random` left in each of the
// folder's seeds, and compares what it gets with the values that the generated C was held to.
'use strict';
const fs = require('fs');
const path = require('path');
const yaml = require('js-yaml');
const compiler = require('kaitai-struct-compiler');
const KaitaiStream = require('kaitai-struct/KaitaiStream');

// Strings are compared as bytes.
KaitaiStream.bytesToStr = bytes => Buffer.from(bytes).toString('latin1');

// The runtime's own readers are off by 2^32 for some negative values.
for (const [order, little] of [['le', true], ['be', false]])
    KaitaiStream.prototype['readS8' + order] = function () {
        return Number(new DataView(Uint8Array.from(this.readBytes(8)).buffer).getBigInt64(0, little));
    };

// Kaitai copies docs into its output unescaped, and they have no bearing on what is read.
const withoutDocs = schema => JSON.parse(JSON.stringify(schema),
    (key, value) => ['doc', 'doc-ref', 'title'].includes(key) ? undefined : value);

const upperCamel = id => id.split('_').map(word => word.charAt(0).toUpperCase() + word.slice(1)).join('');
const lowerCamel = id => id.charAt(0) + upperCamel(id).slice(1);

async function loadReader(folder) {
    const schema = id => withoutDocs(yaml.load(fs.readFileSync(path.join(folder, id + '.ksy'), 'utf8')));
    const id = fs.readFileSync(path.join(folder, 'id'), 'utf8').trim();
    const files = await compiler.compile('javascript', schema(id), {importYaml: async name => schema(name)}, false);
    const load = name => {
        const source = files[path.basename(name, '.js') + '.js'];
        if (!source)
            return require(name);
        const exports = {};
        new Function('exports', 'require', source)(exports, load);
        return exports;
    };
    return load(upperCamel(id))[upperCamel(id)];
}

function isSame(actual, wanted) {
    if (wanted === null)
        return actual === undefined;
    if (typeof wanted === 'number')
        return Number(actual) === wanted || (!Number.isSafeInteger(wanted) && Math.abs(actual / wanted - 1) < 1e-15);
    const bytes = Buffer.from(wanted.slice(1), 'hex');
    if (wanted[0] === 'f')
        return Object.is(actual, bytes.length === 4 ? bytes.readFloatBE() : bytes.readDoubleBE());
    return bytes.equals(Buffer.from(actual, 'latin1'));
}

function compare(actual, wanted, place) {
    if (Array.isArray(wanted)) {
        // Kaitai leaves out the items of a switch that match no case.
        const items = wanted.filter(item => item !== null);
        compare(actual.length, items.length, place + '.length');
        items.forEach((item, index) => compare(actual[index], item, `${place}[${index}]`));
    } else if (wanted !== null && typeof wanted === 'object') {
        for (const id in wanted)
            compare(actual[lowerCamel(id)], wanted[id], `${place}.${id}`);
    } else if (!isSame(actual, wanted)) {
        throw new Error(`${place}: ${actual} for ${wanted}`);
    }
}

async function main(top) {
    const totals = {agree: 0, files: 0, differ: 0, uncompiled: 0};
    for (const seed of fs.readdirSync(top)) {
        const values = path.join(top, seed, 'values.jsonl');
        if (!fs.existsSync(values))
            continue;
        let outcome = 'uncompiled';
        try {
            const Reader = await loadReader(path.join(top, seed));
            outcome = 'differ';
            for (const line of fs.readFileSync(values, 'utf8').split('\n').filter(Boolean)) {
                const [hex, wanted] = JSON.parse(line);
                compare(new Reader(new KaitaiStream(new Uint8Array(Buffer.from(hex, 'hex')).buffer)), wanted, '');
                totals.files++;
            }
            outcome = 'agree';
        } catch (error) {
            console.log(`seed ${seed} (${outcome}): ${JSON.stringify(String(error).slice(0, 200))}`);
        }
        totals[outcome]++;
    }
    console.log(`${totals.agree} schemas agree (${totals.files} files), ${totals.differ} differ, ` +
                `and Kaitai cannot compile ${totals.uncompiled}`);
    process.exitCode = totals.differ > 0 || totals.agree === 0 ? 1 : 0;
}

main(process.argv[2]);
