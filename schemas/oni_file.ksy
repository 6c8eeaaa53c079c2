meta:
  id: oni_file
  title: Oni .oni file with an object collection
  application: Oni
  file-extension: oni
  endian: le
  imports:
    - oni_objc
  -bw-detect: true # the two tags and the collection's own are proof enough
doc: |
  What OniSplit makes of a BINA/OBJC resource, as in "BINACJBOMelee Profile.oni": a header, one
  instance descriptor, and then a name table, a data table and a raw table, each on a multiple of
  32 bytes. The raw table holds the collection.

  The defaults give the file that OniSplit's -create writes for melee profiles.
seq:
  - id: template_checksum
    type: u8
    -bw-default: 0x0003bcdf33dc271f
    doc: Identifies the edition of the game. The default is Windows retail.
  - id: magic
    contents: 23RV
    doc: The tag VR32, which is stored backwards like every tag.
  - id: header_size
    type: u2
    -bw-default: 64
    doc: Bytes in the header.
  - id: instance_descriptor_size
    type: u2
    -bw-default: 20
    doc: Bytes in an instance descriptor.
  - id: template_descriptor_size
    type: u2
    -bw-default: 16
    doc: Bytes in a template descriptor.
  - id: name_descriptor_size
    type: u2
    -bw-default: 8
    doc: Bytes in a name descriptor.
  - id: instance_count
    type: u4
    -bw-default: 1
    -bw-warn: {eq: 1, message: a file with a collection has one instance}
    doc: Number of instance descriptors.
  - id: name_count
    type: u4
    -bw-default: 0
    doc: Number of name descriptors, which only level files have.
  - id: template_count
    type: u4
    -bw-default: 0
    doc: Number of template descriptors, which only level files have.
  - id: data_table_offset
    type: u4
    -bw-write: name_table_offset + (name.length + 32) / 32 * 32
    doc: Where the data table starts.
  - id: data_table_size
    type: u4
    -bw-default: 32
    -bw-warn: {any-of: [16, 32], message: the data table of a collection has 16 or 32 bytes}
    doc: 32 or 16, depending on how OniSplit made the file.
  - id: name_table_offset
    type: u4
    -bw-write: 96
    doc: Where the name table starts.
  - id: name_table_size
    type: u4
    -bw-write: name.length + 1
    doc: Bytes in `name`, with its NUL.
  - id: raw_table_offset
    type: u4
    -bw-write: data_table_offset + (data_offset + 8 + 31) / 32 * 32
    doc: Where the raw table starts.
  - id: raw_table_size
    type: u4
    -bw-write: blob_offset + collection._sizeof
    doc: Bytes in the raw table.
  - id: reserved
    size: 8
    -bw-default: 0
    doc: The unused end of the header.
  - id: template
    contents: ANIB
    doc: The tag BINA, which starts the instance descriptor.
  - id: data_offset
    type: u4
    -bw-write: 8
    doc: Where `blob_size` lies in the data table.
  - id: name_offset
    type: u4
    -bw-default: 0
    doc: Where the name lies in the name table; 0 for the only instance.
  - id: instance_size
    type: u4
    -bw-default: 16
    -bw-warn: {any-of: [16, 32], message: the instance of a collection has 16 or 32 bytes}
    doc: 16 or 32, depending on how OniSplit made the file.
  - id: instance_flags
    type: u4
    -bw-flags: instance_flags
    -bw-default: 0
    doc: The state of the instance.
  - id: descriptor_padding
    size: name_table_offset - _io.pos
    pad-right: 0
    -bw-default: 0
    doc: Zeros up to the name table.
  - id: name
    type: strz
    size: data_table_offset + data_offset - 8 - _io.pos
    encoding: ASCII
    -bw-default: '"BINACJBOMelee Profile"'
    -bw-warn: {expr: _.length <= 63, message: the game cuts a name to 63 characters}
    doc: >-
      BINACJBO and the name of the object group, with zeros up to the instance. When OniSplit packs
      a level, it goes by the name of the file instead.
  - id: instance_id
    type: u4
    -bw-default: 1
    doc: The instance's index times 256, plus 1.
  - id: level_id
    type: u4
    -bw-default: 0
    doc: The level file that the instance belongs to; 0 outside a level.
  - id: blob_size
    type: u4
    doc: Bytes in `collection`.
  - id: blob_offset
    type: u4
    -bw-write: 32
    doc: Where `collection` lies in the raw table. It is never 0, which means no data.
  - id: data_padding
    size: raw_table_offset + blob_offset - _io.pos
    pad-right: 0
    -bw-default: 0
    doc: Zeros up to the raw table, and on to the collection.
  - id: collection
    type: oni_objc
    size: blob_size
    doc: The objects.
instances:
  group:
    value: collection.contents.objects[0].object.type
    if: collection.contents.objects.size > 1
    doc: The type of the objects. An empty collection has none.
  instance_name:
    value: >-
      group == oni_objc::object_type::char ? "BINACJBOCharacter" :
      group == oni_objc::object_type::cmbt ? "BINACJBOCombat" :
      group == oni_objc::object_type::cons ? "BINACJBOConsole" :
      group == oni_objc::object_type::door ? "BINACJBODoor" :
      group == oni_objc::object_type::flag ? "BINACJBOFlag" :
      group == oni_objc::object_type::furn ? "BINACJBOFurniture" :
      group == oni_objc::object_type::mele ? "BINACJBOMelee Profile" :
      group == oni_objc::object_type::neut ? "BINACJBONeutral" :
      group == oni_objc::object_type::part ? "BINACJBOParticle" :
      group == oni_objc::object_type::patr ? "BINACJBOPatrol Path" :
      group == oni_objc::object_type::pwru ? "BINACJBOPowerUp" :
      group == oni_objc::object_type::sndg ? "BINACJBOSound" :
      group == oni_objc::object_type::trgv ? "BINACJBOTrigger Volume" :
      group == oni_objc::object_type::trig ? "BINACJBOTrigger" :
      group == oni_objc::object_type::turr ? "BINACJBOTurret" :
      group == oni_objc::object_type::weap ? "BINACJBOWeapon" :
      name
    -bw-file-name: true
    -bw-default-for: name
    doc: >-
      The name under which the game looks for objects of this type. OniSplit packs a file under the
      file's own name, so that has to be this one.
enums:
  instance_flags:
    0x1: unnamed
    0x2: placeholder
