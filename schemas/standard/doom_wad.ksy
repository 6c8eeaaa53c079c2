meta:
  id: doom_wad
  title: Doom WAD
  file-extension: wad
  endian: le
  encoding: ASCII
  -bw-magic: {any-of: [IWAD, PWAD]}
doc: A table of named lumps. Their order matters, and names repeat, as each level has a THINGS.
doc-ref: The Unofficial Doom Specs
seq:
  - id: kind
    type: str
    size: 4
    valid: {any-of: ['"IWAD"', '"PWAD"']}
    -bw-default: PWAD
    doc: IWAD for a whole game, PWAD for a patch to one.
  - {id: num_lumps, type: u4}
  - {id: ofs_lumps, type: u4}
instances:
  lumps: {pos: ofs_lumps, type: lump, repeat: expr, repeat-expr: num_lumps, -bw-movable: true}
types:
  lump:
    seq:
      - {id: ofs_data, type: u4}
      - {id: len_data, type: u4}
      - {id: name, type: strz, size: 8}
    instances:
      data:
        doc: Empty for a marker, such as E1M1 or S_START.
        pos: ofs_data
        size: len_data
        -bw-movable: true
        -bw-default: []
