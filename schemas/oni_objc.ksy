meta:
  id: oni_objc
  title: Oni object collection (OBJC)
  application: Oni
  file-extension: bin
  endian: le
  imports:
    - oni_cmbt
    - oni_flag
    - oni_mele
    - oni_neut
    - oni/oni_char
    - oni/oni_cons
    - oni/oni_door
    - oni/oni_furn
    - oni/oni_part
    - oni/oni_patr
    - oni/oni_pwru
    - oni/oni_sndg
    - oni/oni_trgv
    - oni/oni_trig
    - oni/oni_turr
    - oni/oni_weap
  -bw-detect: true # the tag is proof enough
doc: |
  A list of level objects of Bungie's Oni, such as melee profiles, flags or doors. It is the data
  of a BINA resource, and Bungie's editor also saved it bare, as in "Melee Profile.bin".

  Ids are OniSplit's XML names in snake case, so Dodge/Base is `dodge_base`. The original names are
  the engine's.
seq:
  - id: magic
    contents: CJBO
    doc: The tag OBJC, which is stored backwards like every tag.
  - id: size
    type: u4
    doc: Bytes that follow this field.
  - id: version
    type: u4
    -bw-default: 39
    doc: Decides which fields the objects have. The last is 39, but the game ships older ones too.
  - id: contents
    type: contents
    size: size - 4
    -bw-inline: true
    doc: The rest of the collection.
types:
  contents:
    doc: The part of a collection that follows its version.
    seq:
      - id: objects
        type: entry
        repeat: until
        repeat-until: _.size == 0
        -bw-sentinel: true
        -bw-key: object_id
        doc: The objects, ended by a size of 0.
  entry:
    doc: An object and its size.
    seq:
      - id: size
        type: u4
        doc: Bytes in the object. The game skips any that its body leaves over.
      - id: object
        type: level_object
        size: size
        if: size != 0
        -bw-inline: true
        doc: The object.
  level_object:
    doc: What all objects have, and then a body that depends on the type.
    seq:
      - id: type
        type: u4
        enum: object_type
        doc: The tag that says what the body is.
      - id: object_id
        type: u4
        if: _root.version >= 7
        doc: The editor's serial number, not the id in the body. At 0 the game picks one.
      - id: flags
        type: u4
        if: _root.version >= 3
        -bw-flags: object_flags
        doc: The object's state in the editor.
      - id: position
        type: vector
        doc: Its place in the level. Profiles and behaviors have one too, which nothing uses.
      - id: rotation
        type: vector
        doc: Degrees about each axis.
      - id: body
        size-eos: true
        type:
          switch-on: type
          cases:
            object_type::cmbt: oni_cmbt(_root.version)
            object_type::flag: oni_flag
            object_type::mele: oni_mele::profile(_root.version)
            object_type::neut: oni_neut(_root.version)
            object_type::char: oni_char(_root.version)
            object_type::cons: oni_cons
            object_type::door: oni_door(_root.version)
            object_type::furn: oni_furn(_root.version)
            object_type::part: oni_part(_root.version)
            object_type::patr: oni_patr(_root.version)
            object_type::pwru: oni_pwru
            object_type::sndg: oni_sndg(_root.version)
            object_type::trgv: oni_trgv(_root.version)
            object_type::trig: oni_trig
            object_type::turr: oni_turr
            object_type::weap: oni_weap
        doc: The object's own data. For a tag that the game does not have, it stays plain bytes.
  vector:
    doc: A value for each axis.
    seq:
      - {id: x, type: f4, doc: The first horizontal axis.}
      - {id: 'y', type: f4, doc: The axis that points up.}
      - {id: z, type: f4, doc: The second horizontal axis.}
enums:
  object_type:
    0x43484152: {id: char, doc: In the group "Character".}
    0x434d4254: {id: cmbt, doc: In the group "Combat".}
    0x434f4e53: {id: cons, doc: In the group "Console".}
    0x444f4f52: {id: door, doc: In the group "Door".}
    0x464c4147: {id: flag, doc: In the group "Flag".}
    0x4655524e: {id: furn, doc: In the group "Furniture".}
    0x4d454c45: {id: mele, doc: In the group "Melee Profile".}
    0x4e455554: {id: neut, doc: In the group "Neutral".}
    0x50415254: {id: part, doc: In the group "Particle".}
    0x50415452: {id: patr, doc: In the group "Patrol Path".}
    0x50575255: {id: pwru, doc: In the group "PowerUp".}
    0x534e4447: {id: sndg, doc: In the group "Sound".}
    0x54524756: {id: trgv, doc: In the group "Trigger Volume".}
    0x54524947: {id: trig, doc: In the group "Trigger".}
    0x54555252: {id: turr, doc: In the group "Turret".}
    0x57454150: {id: weap, doc: In the group "Weapon".}
  object_flags:
    0x1: {id: locked, doc: The editor will not change it.}
    0x2: {id: placed_in_game, doc: Made with the tool inside the game.}
    0x4: {id: temporary, doc: Left out when saving.}
    0x8: {id: gunk, doc: Its geometry is part of the level's own.}
