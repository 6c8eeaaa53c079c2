meta:
  id: oni_pwru
  title: Oni power-up (PWRU)
  application: Oni
  endian: le
doc: An item that lies in a level. All versions are alike.
seq:
  - id: class
    type: u4
    enum: item
    doc: A tag that says which item it is.
enums:
  item:
    0x424d4d41: ammo
    0x444c4853: shield
    0x454d4d41: energy_cell
    0x49534c41: {id: lsi, doc: The level-specific item.}
    0x49564e49: invisibility
    0x4f505948: hypo
