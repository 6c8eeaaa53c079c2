meta:
  id: oni_patr
  title: Oni patrol path (PATR)
  application: Oni
  endian: le
  encoding: UTF-8
doc: The steps that a patrolling character takes. 60 frames make a second.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: name
    type: strz
    size: 32
    doc: A label for people.
  - id: num_points
    -orig-id: num_waypoints
    type: u4
    doc: Steps in `points`.
  - id: patrol_id
    -orig-id: id_number
    type: s2
    if: version >= 5
    doc: The number by which characters and scripts refer to it.
  - id: return_to_nearest
    -orig-id: flags
    type: s2
    if: version >= 27
    -bw-default: 0
    doc: 1 if a character that was disturbed goes on from the nearest point.
  - id: points
    -orig-id: waypoints
    type: point
    repeat: expr
    repeat-expr: num_points
    -bw-warn:
      expr: num_points <= 64
      message: the game has room for 64 points
    doc: The steps, in order.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
types:
  point:
    doc: One step.
    seq:
      - id: type
        type: u4
        enum: point_type
        doc: The kind of step.
      - id: details
        type:
          switch-on: type
          cases:
            point_type::move_to_flag: at_flag
            point_type::pause: pause
            point_type::look_at_flag: at_flag
            point_type::look_at_point: at_point
            point_type::move_and_face_flag: at_flag
            point_type::movement_mode: movement
            point_type::move_to_point: at_point
            point_type::lock_facing: lock_facing
            point_type::move_through_flag: near_flag
            point_type::move_through_point: near_point
            point_type::glance_at_flag_for: glance
            point_type::move_near_flag: near_flag
            point_type::loop_from: loop_from
            point_type::scan: scan
            point_type::move_to_flag_look_and_wait: guard
            point_type::call_script: script
            point_type::fork_script: script
            point_type::ignore_player: ignore_player
            point_type::face_to_flag_and_fire: fire
        doc: What the step needs to know. Five kinds need nothing.
  at_flag:
    doc: A flag to go to or look at.
    seq:
      - id: flag_id
        type: s2
        doc: The `flag_id` of the flag.
  at_point:
    doc: A place to go to or look at.
    seq:
      - id: x
        type: f4
        doc: The first horizontal axis.
      - id: 'y'
        type: f4
        doc: The axis that points up.
      - id: z
        type: f4
        doc: The second horizontal axis.
  near_flag:
    doc: A flag to come near.
    seq:
      - id: flag_id
        type: s2
        doc: The `flag_id` of the flag.
      - id: distance
        -orig-id: required_distance
        type: f4
        doc: How near is near enough.
  near_point:
    doc: A place to come near.
    seq:
      - id: x
        type: f4
        doc: The first horizontal axis.
      - id: 'y'
        type: f4
        doc: The axis that points up.
      - id: z
        type: f4
        doc: The second horizontal axis.
      - id: distance
        -orig-id: required_distance
        type: f4
        doc: How near is near enough.
  pause:
    doc: A wait.
    seq:
      - id: frames
        type: s4
        doc: How long it lasts.
  movement:
    doc: A change of gait.
    seq:
      - id: mode
        type: u4
        enum: movement_mode
        doc: The gait from here on.
  lock_facing:
    doc: A way to face while moving.
    seq:
      - id: facing
        type: u4
        enum: facing
        doc: The way, from here on.
  glance:
    doc: A short look at a flag.
    seq:
      - id: flag_id
        type: s2
        doc: The `flag_id` of the flag.
      - id: frames
        type: s4
        doc: How long it lasts.
  loop_from:
    doc: A jump back to an earlier step.
    seq:
      - id: index
        -orig-id: waypoint_index
        type: u4
        doc: >-
          That step's place in `points`, from 0. It does not follow when steps are added or removed.
  scan:
    doc: Looking from side to side.
    seq:
      - id: frames
        type: s2
        doc: How long it lasts.
      - id: rotation
        -orig-id: angle
        type: f4
        doc: How far the head turns, in degrees.
  guard:
    doc: Standing guard at a flag.
    seq:
      - id: frames
        type: s2
        doc: How long it lasts.
      - id: flag_id
        type: s2
        doc: The `flag_id` of the flag.
      - id: rotation
        -orig-id: max_angle
        type: f4
        doc: How far the head turns, in degrees.
  script:
    doc: A call of a script function.
    seq:
      - id: script_id
        -orig-id: script_number
        type: s2
        doc: The number in the name of the function, as 12 for patrolscript0012.
  ignore_player:
    doc: Whether the patrol can be disturbed.
    seq:
      - id: value
        -orig-id: lock
        type: u1
        doc: 1 to keep to the path whatever happens, and 0 to stop doing so.
  fire:
    doc: Shooting at a flag.
    seq:
      - id: flag_id
        type: s2
        doc: The `flag_id` of the flag.
      - id: frames
        type: s2
        doc: How long it lasts.
      - id: spread
        -orig-id: additional_inaccuracy
        type: f4
        doc: Added to the inaccuracy of the shots.
enums:
  point_type:
    0: move_to_flag
    1: stop
    2: pause
    3: look_at_flag
    4: look_at_point
    5: move_and_face_flag
    6: {id: loop, doc: Back to the first step.}
    7: movement_mode
    8: move_to_point
    9: lock_facing
    10: move_through_flag
    11: move_through_point
    12: stop_looking
    13: free_facing
    14: glance_at_flag_for
    15: move_near_flag
    16: loop_from
    17: scan
    18: stop_scanning
    19: move_to_flag_look_and_wait
    20: call_script
    21: fork_script
    22: ignore_player
    23: face_to_flag_and_fire
  movement_mode:
    0: by_alert_level
    1: stop
    2: crouch
    3: creep
    4: walk_no_aim
    5: walk
    6: run_no_aim
    7: run
  facing:
    0: forward
    1: {id: backward, doc: OniSplit's Left is this too.}
    2: {id: right, doc: OniSplit's name; the engine takes it for left.}
    3: {id: stopped, doc: OniSplit's name; the engine takes it for right.}
