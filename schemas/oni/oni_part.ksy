meta:
  id: oni_part
  title: Oni particle (PART)
  application: Oni
  endian: le
  encoding: UTF-8
doc: >-
  A particle or decal that is part of a level. Before version 13, what follows the class stays plain
  bytes.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: class
    type: strz
    size: 64
    doc: Its particle class.
  - id: tag
    type: strz
    size: 48
    if: version >= 13
    doc: The name by which scripts refer to it. Several may share one.
  - id: flags
    type: u2
    if: version >= 13
    -bw-flags: particle_flags
    doc: How it starts out.
  - id: decal_scale_x
    -orig-id: decal_xscale
    type: f4
    if: version >= 32
    -bw-default: 1.0
    doc: Scales a decal's width.
  - id: decal_scale_y
    -orig-id: decal_yscale
    type: f4
    if: version >= 32
    -bw-default: 1.0
    doc: Scales a decal's height.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
enums:
  particle_flags:
    0x2: {id: not_initially_created, doc: A script creates it.}
