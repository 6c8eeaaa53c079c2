// Kaitai Struct as a peer. Its packages are looked up from FOLDER, which also takes its output.
//   kaitai.js compile FOLDER SCHEMA     turns a schema into JavaScript
//   kaitai.js read FOLDER SCHEMA FILE   prints the seconds to read a file and its positioned instances
//   kaitai.js count FOLDER SCHEMA FILE  prints how many structs that gives
"use strict";
const fs = require("fs");
const path = require("path");

const [job, folder, schema, file] = process.argv.slice(2);
const load = require("module").createRequire(path.resolve(folder, "index.js"));
const yaml = load("js-yaml");
const parse = (name) => yaml.load(fs.readFileSync(name, "utf8"));
const imported = (name) => parse(path.join(path.dirname(schema), name + ".ksy"));
const camel = (id) => id.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

async function compile() {
  const importer = { importYaml: async (name) => imported(name) };
  const files = await load("kaitai-struct-compiler").compile("javascript", parse(schema), importer, false);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
}

// Kaitai reads these on first use, so a whole read has to ask for each.
function positionedInstances(type, place) {
  const own = Object.entries(type.instances ?? {}).filter(([, field]) => !("value" in field));
  const imports = (type.meta?.imports ?? []).map((name) => path.join(place, name));
  return [...own.map(([id]) => camel(id)),
          ...Object.values(type.types ?? {}).flatMap((inner) => positionedInstances(inner, place)),
          ...imports.flatMap((name) => positionedInstances(imported(name), path.dirname(name)))];
}

function reader() {
  const root = parse(schema);
  const name = camel("_" + root.meta.id);
  const Root = load(`./${name}.js`)[name];
  const { KaitaiStream } = load("kaitai-struct");
  // Node knows CP949 only by another name.
  const decode = KaitaiStream.bytesToStr;
  KaitaiStream.bytesToStr = (text, encoding) => decode(text, encoding === "CP949" ? "windows-949" : encoding);
  const instances = [...new Set(positionedInstances(root, "."))];
  const lazyByClass = new Map();
  const bytes = new Uint8Array(fs.readFileSync(file)).buffer;

  function visit(value) {
    if (Array.isArray(value)) return value.reduce((sum, item) => sum + visit(item), 0);
    if (!value?._io) return 0;
    let count = 1;
    for (const key of Object.keys(value)) {
      const member = value[key];
      if (typeof member === "object" && key[0] !== "_") count += visit(member);
    }
    const type = value.constructor;
    if (!lazyByClass.has(type)) lazyByClass.set(type, instances.filter((id) => id in type.prototype));
    for (const id of lazyByClass.get(type)) count += visit(value[id]);
    return count;
  }

  return () => {
    const tree = new Root(new KaitaiStream(bytes));
    return instances.length > 0 || job === "count" ? visit(tree) : 0;
  };
}

// Short reads are repeated, so that the JIT compiler has done its work.
function time(read) {
  let best = Infinity;
  for (const end = performance.now() + 400; performance.now() < end; ) {
    const start = performance.now();
    read();
    best = Math.min(best, performance.now() - start);
  }
  return best / 1000;
}

if (job === "compile") compile();
else console.log(job === "count" ? reader()() : time(reader()));
