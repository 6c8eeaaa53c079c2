// expressions.js FOLDER FIRST COUNT: writes a schema of random value instances for each seed, and
// compares what Kaitai's JavaScript, `bytewright --schema` and the C compiler's code make of them.
// Each expression also carries its exact value. That keeps it to what Kaitai's targets agree on, and
// judges the 64-bit ones, for which JavaScript has no numbers.
'use strict';
const {spawnSync} = require('child_process');
const fs = require('fs');
const path = require('path');
const compiler = require('kaitai-struct-compiler');
const KaitaiStream = require('kaitai-struct/KaitaiStream');

const INSTANCES = 150, DEPTH = 4;
const [CHOICE, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, UNARY, ATOM] =
    Array(13).keys();

let state;
const below = limit => Number((state = BigInt.asUintN(64, state * 6364136223846793005n + 1n)) >> 33n) % limit;
const pick = items => items[below(items.length)];

// A term is {text, rank, value, wide}. Integers are BigInts, and `wide` is beyond JavaScript.
const term = (text, rank, value, ...parts) => ({text, rank, value, wide: parts.some(part => part.wide)});
const within = (part, rank) => part.rank < rank || below(8) === 0 ? `(${part.text})` : part.text;
const fits = (number, bits) => BigInt.asIntN(bits, number) === number;
const floorDivide = (a, b) => a / b - (a % b !== 0n && (a < 0n) !== (b < 0n) ? 1n : 0n);
const order = (a, b) => Buffer.isBuffer(a) ? Buffer.compare(a, b) : (a > b) - (a < b);

let fields;
function inventFields() {
    fields = {integer: [], real: [], text: [], bytes: [], list: [], truth: [], label: []};
    const seq = [], data = [];
    const add = (sort, keys, bytes, value) => {
        const id = sort + fields[sort].length;
        seq.push({id, ...keys});
        data.push(...bytes);
        fields[sort].push(term(id, ATOM, value));
    };
    for (const type of ['u1', 's1', 'u2', 's2', 'u4', 's4', 'u8', 's8', 'u8']) {
        const bits = 8 * type[1];
        const random = pick([below(12), -below(12), below(2 ** 31), -below(2 ** 31), 2 ** (bits - 1)]);
        const value = (type[0] === 'u' ? BigInt.asUintN : BigInt.asIntN)(bits, BigInt(random));
        const bytes = Buffer.alloc(8);
        bytes.writeBigUInt64LE(BigInt.asUintN(64, value));
        add('integer', {type}, bytes.subarray(0, bits / 8), value);
        // The runtime's reader is off by 2^32 for some negative values of an `s8`.
        fields.integer.at(-1).wide = !fits(value, 53) || (type === 's8' && value < 0n);
    }
    for (const [type, Kind] of [['f4', Float32Array], ['f8', Float64Array]]) {
        const held = Kind.of((below(2000) - 1000) / pick([1, 8, 10]));
        add('real', {type}, new Uint8Array(held.buffer), held[0]);
    }
    for (const encoding of ['UTF-8', 'UTF-16LE']) {
        const value = pick(['', 'abc', 'né', '12', ' -7 ', '日本語']), bytes = Buffer.from(value, encoding.replace('-', ''));
        add('text', {type: 'str', size: bytes.length, encoding}, bytes, value);
    }
    const bytes = Buffer.from([below(256), below(256), below(4)]);
    add('bytes', {size: 3}, bytes, bytes);
    add('list', {type: 's1', repeat: 'expr', 'repeat-expr': 3}, bytes, [...new Int8Array(bytes)].map(BigInt));
    add('label', {type: 'u1', enum: 'color'}, [bytes[2]], BigInt(bytes[2]));
    add('truth', {type: 'b1'}, [bytes[0]], bytes[0] > 127);
    return {seq, data: Uint8Array.from(data)};
}

// A maker gives a term, or nothing where the value would fail or is not agreed on.
const infix = (symbol, rank, left, right, apply) => next => {
    const a = next(left), b = next(right), value = apply(a.value, b.value);
    const text = `${within(a, rank + (rank === COMPARISON))} ${symbol} ${within(b, rank + 1)}`;
    return value === undefined ? undefined : term(text, rank, value, a, b);
};
const prefix = (symbol, rank, sort, apply) => next => {
    const a = next(sort);
    return term(symbol + within(a, rank === NOT ? NOT : ATOM), rank, apply(a.value), a);
};
const method = (sort, suffix, apply, ...sorts) => next => {
    const a = next(sort), more = sorts.map(next), value = apply(a.value, ...more.map(part => part.value));
    const text = (/^[0-9]/.test(a.text) ? `(${a.text})` : within(a, ATOM)) +
        more.reduce((text, part) => text.replace('@', () => part.text), suffix);
    return value === undefined ? undefined : term(text, ATOM, value, a, ...more);
};
const choice = sort => next => {
    const test = next('truth'), a = next(sort), b = next(sort);
    return term(`${within(test, OR)} ? ${within(a, OR)} : ${within(b, CHOICE)}`, CHOICE,
                (test.value ? a : b).value, test, test.value ? a : b);
};
const literal = (values, spell) => () => {
    const value = pick(values), text = spell(value);
    return term(text, text[0] === '-' ? UNARY : ATOM, value);
};
const integers = (symbol, rank, apply) => infix(symbol, rank, 'integer', 'integer', apply);

// JavaScript works on 32 bits here, and shifts zeros into a negative number.
const bitwise = (symbol, rank, apply) => next => {
    let wide;
    const made = integers(symbol, rank, (a, b) => {
        const value = apply(a, b);
        wide = value !== undefined && (![a, b, value].every(number => fits(number, 32)) ||
                                       (rank === SHIFT && (b > 31n || a < 0n)));
        return value;
    })(next);
    return made && {...made, wide: made.wide || wide};
};
const reals = (symbol, rank, apply) => [['real', 'real'], ['real', 'integer'], ['integer', 'real']].map(
    sorts => infix(symbol, rank, ...sorts, (a, b) => apply(Number(a), Number(b))));
const relations = (sort, count) => [
    ['==', sign => sign === 0], ['!=', sign => sign !== 0], ['<', sign => sign < 0],
    ['<=', sign => sign <= 0], ['>', sign => sign > 0], ['>=', sign => sign >= 0],
].slice(0, count).map(([symbol, holds]) => infix(symbol, COMPARISON, sort, sort, (a, b) => holds(order(a, b))));
const items = sort => {
    const of = apply => (list, ...more) => {
        const value = apply([...list].map(BigInt), ...more);
        return list.length > 0 ? value : undefined;
    };
    return [method(sort, '.size', list => BigInt(list.length)), method(sort, '[@]', of((list, at) => list[at]), 'integer'),
            method(sort, '.first', of(list => list[0])), method(sort, '.last', of(list => list.at(-1))),
            method(sort, '.min', of(list => list.sort(order)[0])), method(sort, '.max', of(list => list.sort(order).at(-1)))];
};

const literals = {
    integer: literal([0n, 1n, 2n, 3n, 7n, 8n, 31n, 40n, 255n, -1n, -2n, -10n, 2n ** 31n - 1n, 2n ** 31n, -(2n ** 31n), 2n ** 32n],
                     value => value > 0n && below(3) === 0 ? '0x' + value.toString(16) : `${value}`),
    real: literal([0.5, -2.25, 3, 1000], value => value.toFixed(2)),
    text: literal(['', 'a', 'abc', '12', 'ff', ' 5', 'é'], JSON.stringify),
    truth: literal([true, false], String),
    bytes: literal([Buffer.of(1, 200), Buffer.of(97, 98, 99)], value => `[${[...value]}]`),
    list: literal([[300n, -1n], [-5n, 2n, 1000n]], value => `[${value}]`),
    label: literal([0n, 1n], value => 'color::' + ['red', 'green'][value]),
};
const arithmetic = [
    integers('+', SUM, (a, b) => a + b), integers('-', SUM, (a, b) => a - b), integers('*', PRODUCT, (a, b) => a * b),
    integers('/', PRODUCT, (a, b) => b ? floorDivide(a, b) : undefined),
    // JavaScript's runtime refuses a divisor below zero.
    next => {
        let divisor;
        const made = integers('%', PRODUCT, (a, b) => (divisor = b) ? a - b * floorDivide(a, b) : undefined)(next);
        return made && {...made, wide: made.wide || divisor < 0n};
    },
    bitwise('&', BIT_AND, (a, b) => a & b), bitwise('|', BIT_OR, (a, b) => a | b), bitwise('^', BIT_XOR, (a, b) => a ^ b),
    bitwise('<<', SHIFT, (a, b) => b >= 0n && b < 64n ? a << b : undefined),
    bitwise('>>', SHIFT, (a, b) => b >= 0n && b < 64n ? a >> b : undefined),
    prefix('-', UNARY, 'integer', a => -a), choice('integer'),
    next => {
        const made = prefix('~', UNARY, 'integer', a => ~a)(next);
        return {...made, wide: made.wide || !fits(made.value, 32)};
    },
];
const logic = [
    infix('and', AND, 'truth', 'truth', (a, b) => a && b), infix('or', OR, 'truth', 'truth', (a, b) => a || b),
    prefix('not ', NOT, 'truth', a => !a), choice('truth'),
];
const makers = {
    integer: [
        ...arithmetic, ...arithmetic, ...arithmetic, ...items('list'), ...items('bytes'),
        method('truth', '.to_i', BigInt), method('label', '.to_i', BigInt), method('real', '.to_i', a => BigInt(Math.trunc(a))),
        method('text', '.length', a => BigInt(a.length)),
        method('text', '.to_i', a => /^ *-?[0-9]+ *$/.test(a) ? BigInt(a) : undefined),
        method('text', '.to_i(16)', a => /^[0-9a-f]+$/.test(a) ? BigInt('0x' + a) : undefined),
    ],
    real: [
        ...reals('+', SUM, (a, b) => a + b), ...reals('-', SUM, (a, b) => a - b), ...reals('*', PRODUCT, (a, b) => a * b),
        ...reals('/', PRODUCT, (a, b) => b ? a / b : undefined), prefix('-', UNARY, 'real', a => -a), choice('real'),
    ],
    text: [
        infix('+', SUM, 'text', 'text', (a, b) => a + b), choice('text'), method('integer', '.to_s', String),
        method('text', '.reverse', a => [...a].reverse().join('')),
        method('text', '.substring(@, @)', (a, from, to) => from >= 0n && from <= to ? a.substring(Number(from), Number(to)) : undefined,
               'integer', 'integer'),
        method('bytes', '.to_s("UTF-8")', a => a.every(byte => byte > 96 && byte < 123) ? a.toString() : undefined),
    ],
    truth: [
        ...Array(6).fill(logic).flat(), ...relations('integer', 6), ...relations('integer', 6), ...relations('real', 6),
        ...relations('text', 6), ...relations('bytes', 6), ...relations('truth', 2), ...relations('label', 2),
        infix('<', COMPARISON, 'integer', 'real', (a, b) => Number(a) < b),
    ],
    bytes: [choice('bytes')], list: [choice('list')], label: [choice('label')],
};

// Only a field may be past INT64_MAX: whether a result may be depends on its operands' types.
function invent(sort, depth) {
    if (depth === 0 || below(7) === 0)
        return below(3) === 0 ? literals[sort]() : pick(fields[sort]);
    const made = pick(makers[sort])(inner => invent(inner, depth - 1));
    if (!made || (sort === 'integer' && !fits(made.value, 64)) || (sort === 'real' && !(Math.abs(made.value) < 1e18)))
        return invent(sort, depth);
    return {...made, wide: made.wide || (sort === 'integer' && !fits(made.value, 53))};
}

function run(program, ...words) {
    const result = spawnSync(program, words, {encoding: 'utf8'});
    if (result.error || result.status !== 0 || result.stderr)
        throw new Error(`${[program, ...words].join(' ')}\n${result.error ?? result.stderr}`);
    return result.stdout;
}

// Each of these gives an object that has the instances.
async function readWithKaitai(schema, data) {
    const exports = {};
    new Function('exports', 'require', (await compiler.compile('javascript', schema, null, false))['Drawn.js'])(exports, require);
    return new exports.Drawn(new KaitaiStream(data.buffer));
}

const parsePrint = text => Object.fromEntries(text.split('\n').map(line => line.split(/: +(.*)/, 2)));

function readWithCompiler(folder) {
    const {BUILD, CC, ROOT} = process.env, inside = name => path.join(folder, name);
    run(`${BUILD}/bytewright-gen`, '-o', folder, inside('drawn.ksy'));
    run(...CC.split(' '), '-std=c11', '-Wall', '-Wextra', '-Wconversion', '-Wshadow', `-I${ROOT}/runtime/include`, '-I' + folder,
        `${ROOT}/tests/expressions/print_drawn.c`, inside('drawn.c'), inside('drawn_print.c'), `${BUILD}/libbytewright.a`,
        '-o', inside('print'));
    return parsePrint(run(inside('print'), inside('drawn.bin')));
}

// A print has its strings in quotes, and no more digits than an `f4` needs where that is exact.
const isSame = (got, wanted) => typeof wanted === 'number' ? [Number(got), Math.fround(got)].includes(wanted)
    : [String(wanted), typeof wanted === 'string' && JSON.stringify(wanted)].includes(String(got));

async function trySeed(folder, seed, totals) {
    state = BigInt(seed) * 0x9e3779b97f4a7c15n;
    const {seq, data} = inventFields(), terms = {}, instances = {};
    for (let i = 0; i < INSTANCES; i++) {
        const sort = pick(['integer', 'integer', 'truth', 'truth', 'real', 'text']), id = 'v' + i;
        const made = terms[id] = invent(sort, 1 + below(DEPTH));
        instances[id] = {value: made.text};
        if (i < 6)
            fields[sort].push({...made, text: id, rank: ATOM});
    }
    const schema = {meta: {id: 'drawn', endian: 'le'}, seq, instances, enums: {color: {0: 'red', 1: 'green'}}};
    fs.mkdirSync(folder, {recursive: true});
    fs.writeFileSync(path.join(folder, 'drawn.ksy'), JSON.stringify(schema, null, 1));
    fs.writeFileSync(path.join(folder, 'drawn.bin'), data);
    const readers = {
        kaitai: await readWithKaitai(schema, data),
        libtcc: parsePrint(run(`${process.env.BUILD}/bytewright`, 'dump', path.join(folder, 'drawn.bin'), '--schema',
                               path.join(folder, 'drawn.ksy'))),
        cc: readWithCompiler(folder),
    };
    for (const [id, {text, value, wide}] of Object.entries(terms))
        for (const name of Object.keys(readers).filter(name => !wide || name !== 'kaitai')) {
            let got;
            try {
                got = readers[name][id];
            } catch (error) {
                got = error;
            }
            totals[name]++;
            if (!isSame(got, value)) {
                console.log(`seed ${seed}, ${id}: ${name} gives ${got} for ${value}: ${text}`);
                totals.differ++;
            }
        }
}

async function main(top, first, count) {
    const totals = {kaitai: 0, libtcc: 0, cc: 0, differ: 0};
    for (let seed = first; seed < first + count; seed++)
        await trySeed(path.join(top, String(seed)), seed, totals).catch(error => {
            console.log(`seed ${seed}: ${String(error).slice(0, 1500)}`);
            totals.differ++;
        });
    console.log(`${totals.cc} expressions, ${totals.kaitai} of them also in Kaitai's JavaScript: ${totals.differ} differ`);
    process.exitCode = totals.differ > 0 || totals.kaitai === 0 ? 1 : 0;
}

main(process.argv[2], Number(process.argv[3]), Number(process.argv[4]));
