meta:
  id: oni_event
  title: Oni event
  application: Oni
  endian: le
  encoding: UTF-8
doc: One thing that happens when a console is used, a door opens or a trigger is tripped.
seq:
  - id: type
    type: u2
    enum: event_type
    doc: What happens.
  - id: function
    type: strz
    size: 32
    if: type == event_type::script
    doc: The script function to call.
  - id: target_id
    type: s2
    if: type != event_type::none and type != event_type::script
    doc: The id of the turret, console, alarm, trigger or door to act on.
enums:
  event_type:
    0: none
    1: script
    2: activate_turret
    3: deactivate_turret
    4: activate_console
    5: deactivate_console
    6: activate_alarm
    7: {id: deactivate_alarm, doc: OniSplit spells it DeactivateAlaram.}
    8: activate_trigger
    9: deactivate_trigger
    10: lock_door
    11: unlock_door
