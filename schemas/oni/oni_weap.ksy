meta:
  id: oni_weap
  title: Oni weapon (WEAP)
  application: Oni
  endian: le
  encoding: UTF-8
doc: A weapon that lies in a level. All versions are alike.
seq:
  - id: class
    -orig-id: weapon_class_name
    type: strz
    size: 32
    doc: Its weapon class (ONWC), without the tag.
