meta:
  id: midi
  title: Standard MIDI file
  file-extension: [mid, midi]
  endian: be
doc: Tracks of timed events.
doc-ref: Standard MIDI Files 1.0
seq:
  - {id: magic, contents: [MThd, 0, 0, 0, 6]}
  - {id: format, type: u2, enum: format, -bw-default: simultaneous}
  - id: num_tracks
    type: u2
    valid: {expr: _ == 1 or format != format::one_track}
  - {id: division, type: s2, -bw-default: 480, doc: Ticks to the quarter note. Negative for SMPTE.}
  - {id: tracks, type: track, repeat: expr, repeat-expr: num_tracks}
types:
  track:
    seq:
      - {id: magic, contents: MTrk}
      - {id: len, type: u4}
      - {id: body, type: events, size: len, -bw-inline: true}
  events:
    seq:
      - id: events
        type: >-
          event(_index > 0 and events[_index - 1].status_in_force < 0xf0 ?
          events[_index - 1].status_in_force : 0)
        repeat: until
        repeat-until: _.status_in_force == 0xff and _.body.as<meta>.type == meta_type::end_of_track
  event:
    params:
      - {id: running_status, type: u1, doc: 'That of the event before, if it is for a channel.'}
    seq:
      - {id: delta, type: number, -bw-default: 0, doc: Ticks since the event before.}
      - id: status
        type: u1
        if: next_byte >= 0x80
        valid:
          expr: _ >= 0x80 and _ <= 0xf0 or _ == 0xf7 or _ == 0xff
          -bw-message: must be from 0x80 to 0xf0, or 0xf7 or 0xff
        doc: The kind of event, and below 0xf0 its channel. A file may leave out one that repeats.
      - id: body
        type:
          switch-on: 'status_in_force < 0xf0 ? status_in_force & 0xf0 : status_in_force'
          cases:
            0x80: note # off
            0x90: note # on, or off at velocity 0
            0xa0: note # pressure on one key
            0xb0: control
            0xc0: amount # program
            0xd0: amount # pressure on all keys
            0xe0: bend
            0xff: meta
            _: system_exclusive
    instances:
      next_byte:
        pos: _io.pos
        type: u1
        valid:
          expr: _ >= 0x80 or running_status != 0
          -bw-message: must be a status, unless the event before is for a channel
      status_in_force:
        value: 'next_byte >= 0x80 ? status : running_status'
        -bw-fills-in: true
  note:
    seq:
      - {id: key, type: u1, valid: {max: 127}, doc: 60 is middle C.}
      - {id: velocity, type: u1, valid: {max: 127}, -bw-default: 64}
  control:
    seq:
      - {id: controller, type: u1, valid: {max: 127}}
      - {id: value, type: u1, valid: {max: 127}}
  amount:
    seq:
      - {id: value, type: u1, valid: {max: 127}}
  bend:
    seq:
      - {id: low, type: u1, valid: {max: 127}}
      - {id: high, type: u1, valid: {max: 127}, doc: 64 is no bend.}
  meta:
    seq:
      - {id: type, type: u1, enum: meta_type}
      - {id: len, type: number}
      - {id: text, type: str, size: len.value, encoding: UTF-8, if: is_text}
      - {id: data, size: len.value, if: not is_text, -bw-default: []}
    instances:
      is_text: {value: type.to_i >= 1 and type.to_i <= 15}
  system_exclusive:
    seq:
      - {id: len, type: number}
      - {id: data, size: len.value}
  number:
    doc: Up to four groups of seven bits, the highest first.
    seq:
      - {id: b, type: u1, repeat: until, repeat-until: _ < 128}
    instances:
      value:
        value: >-
          b.last | (b.size > 1 ? (b[b.size - 2] & 127) << 7 : 0) |
          (b.size > 2 ? (b[b.size - 3] & 127) << 14 : 0) | (b.size > 3 ? (b[b.size - 4] & 127) << 21 : 0)
enums:
  format: {0: one_track, 1: simultaneous, 2: independent}
  meta_type:
    {0: sequence_number, 1: text, 2: copyright, 3: track_name, 4: instrument, 5: lyric, 6: marker,
     7: cue, 0x20: channel, 0x21: port, 0x2f: end_of_track, 0x51: tempo, 0x54: smpte_offset,
     0x58: time_signature, 0x59: key_signature, 0x7f: sequencer}
