meta:
  id: oni_mele
  title: Oni melee profile (MELE)
  application: Oni
  endian: le
  encoding: UTF-8
doc: |
  How one kind of character fights hand to hand: its skill at defence, and three lists of
  techniques, each a short sequence of moves. 60 frames make a second.

  No retail MELE file was to be had. Version 39 agrees with what OniSplit writes and with the
  retail bytes quoted on wiki.oni2.net; older versions follow descriptions of the engine alone.
seq:
  - id: profile
    type: profile(39)
    doc: The body of a MELE object on its own, in the last version.
types:
  profile:
    doc: The body of a MELE object.
    params:
      - id: version
        type: u4
        doc: The version of the collection, which decides the fields that are there.
    seq:
      - id: melee_id
        -orig-id: id
        type: u4
        -bw-unique: true
        -bw-warn:
          max: 65534
          message: a character cannot refer to a melee id above 65534
        doc: The number by which characters refer to this profile.
      - id: name
        type: strz
        size: 64
        doc: Name of the profile.
      - id: character_class
        -orig-id: char_classname
        type: strz
        size: 64
        doc: The character class (ONCC) that it was made for, without the tag.
      - id: notice
        -orig-id: attacknotice_percentage
        type: u4
        doc: Percent chance to see an attack coming.
      - id: dodge_base
        -orig-id: dodge_base_percentage
        type: u4
        doc: Percent chance to dodge an attack that would do no damage.
      - id: dodge_extra
        -orig-id: dodge_additional_percentage
        type: u4
        doc: Percent added to `dodge_base`, in proportion to the damage.
      - id: dodge_extra_damage_threshold
        -orig-id: dodge_damage_threshold
        type: u4
        doc: The damage that earns all of `dodge_extra`.
      - id: block_skill_single
        -orig-id: blockskill_percentage
        type: u4
        doc: Percent chance to block a lone attacker.
      - id: block_skill_group
        -orig-id: blockgroup_percentage
        type: u4
        if: version >= 38
        doc: >-
          Percent chance to block among four or more attackers. Older versions use
          `block_skill_single`.
      - id: not_blocked
        -orig-id: weight_notblocking_any
        type: f4
        if: version >= 20
        -bw-default: 2.0
        doc: Scales an attack's weight when the target has no guard up.
      - id: must_change_stance
        -orig-id: weight_notblocking_changestance
        type: f4
        if: version >= 20
        -bw-default: 1.5
        doc: Scales an attack's weight when the guard is at the wrong height.
      - id: blocked_but_unblockable
        -orig-id: weight_blocking_unblockable
        type: f4
        if: version >= 20
        -bw-default: 1.5
        doc: Scales an attack's weight when it goes through the guard.
      - id: blocked_but_has_stagger
        -orig-id: weight_blocking_stagger
        type: f4
        if: version >= 20
        -bw-default: 1.2
        doc: Scales an attack's weight when blocking it staggers the target.
      - id: blocked_but_has_blockstun
        -orig-id: weight_blocking_blockstun
        type: f4
        if: version >= 20
        -bw-default: 0.7
        doc: Scales an attack's weight when blocking it stuns the target.
      - id: blocked
        -orig-id: weight_blocking
        type: f4
        if: version >= 20
        -bw-default: 0.5
        doc: Scales an attack's weight when the guard stops it.
      - id: throw_danger
        -orig-id: weight_throwdanger
        type: f4
        if: version >= 31
        -bw-default: 2.0
        doc: Scales a throw's weight when the victim would land somewhere dangerous.
      - id: dazed_min_frames
        -orig-id: dazed_minframes
        type: u2
        if: version >= 26
        -bw-default: 60
        doc: Shortest daze. The game takes the value of the character class instead.
      - id: dazed_max_frames
        -orig-id: dazed_maxframes
        type: u2
        if: version >= 26
        -bw-default: 100
        doc: Longest daze. The game takes the value of the character class instead.
      - id: num_attacks
        -orig-id: num_actions
        type: u4
        doc: Techniques in `attacks`.
      - id: num_evades
        -orig-id: num_reactions
        type: u4
        doc: Techniques in `evades`.
      - id: num_maneuvers
        -orig-id: num_spacing
        type: u4
        if: version >= 37
        doc: Techniques in `maneuvers`.
      - id: num_moves
        type: u4
        doc: Moves in `pool`.
      - id: attacks
        type: technique
        repeat: expr
        repeat-expr: num_attacks
        -bw-warn:
          expr: num_attacks <= 32
          message: the game uses only the first 32 attacks
        doc: Techniques that go on the offensive.
      - id: evades
        type: technique
        repeat: expr
        repeat-expr: num_evades
        -bw-warn:
          - expr: num_evades <= 32
            message: the game uses only the first 32 evades
          - expr: not _.moves.any(_.type.to_i >> 28 == 0)
            message: the game never picks an evade that attacks
        doc: Techniques that answer an attack.
      - id: maneuvers
        type: technique
        repeat: expr
        repeat-expr: num_maneuvers
        if: version >= 37
        -bw-default: []
        -bw-warn:
          - expr: num_maneuvers <= 32
            message: the game uses only the first 32 maneuvers
          - expr: not _.moves.any(_.type.to_i >> 28 == 0 or _.type.to_i >> 28 == 4)
            message: the game never picks a maneuver that attacks or throws
        doc: Techniques for moving about until it is its turn to attack.
      - id: pool
        type: move_pool
        size: num_moves * 16
        doc: >-
          The moves of all techniques. Their runs may lie in any order, overlap, and leave moves
          unused.
    -bw-warn:
      expr: >-
        attacks.count(_.repeat_delay > 0 and _.num_moves > 0) +
        evades.count(_.repeat_delay > 0 and _.num_moves > 0) +
        maneuvers.count(_.repeat_delay > 0 and _.num_moves > 0) <= 32
      message: the game keeps the repeat_delay of only 32 techniques in a profile
  move_pool:
    doc: Room for moves, which are read through the techniques that use them.
  technique:
    doc: A sequence of moves that the AI picks as a whole.
    seq:
      - id: name
        type: strz
        size: 64
        doc: A label for people; it need not be unique.
      - id: flags
        -orig-id: user_flags
        type: u4
        -bw-flags: technique_flags
        doc: How the technique is carried out.
      - id: weight
        -orig-id: base_weight
        type: u4
        doc: Its chance to be picked, relative to the others in its list.
      - id: importance
        type: u4
        doc: Unused by the AI. Bungie's editor writes 10.
      - id: repeat_delay
        -orig-id: delay_frames
        type: u4
        if: _parent.version >= 35
        -bw-default: 0
        doc: Frames to wait before it can be picked again.
      - id: num_moves
        type: u4
        doc: Length of its run in the pool.
      - id: first_move
        -orig-id: start_index
        type: u4
        doc: Where its run starts in the pool, counted in moves. Anything goes for an empty run.
    instances:
      moves:
        io: _parent.pool._io
        pos: first_move * 16
        type: move
        repeat: expr
        repeat-expr: num_moves
        -bw-movable: true
        -bw-warn:
          expr: >-
            _index == 0 or _.type.to_i > 0x30 or (
            _.type == move_type::attack_pp or _.type == move_type::attack_pk
            ? moves[_index - 1].type == move_type::attack_p or
            moves[_index - 1].type == move_type::attack_cs_p or
            moves[_index - 1].type == move_type::attack_c_p1 or
            moves[_index - 1].type == move_type::attack_j_p or
            moves[_index - 1].type == move_type::attack_jf_p or
            moves[_index - 1].type == move_type::attack_jl_p or
            moves[_index - 1].type == move_type::attack_jr_p :
            _.type == move_type::attack_kk or _.type == move_type::attack_kp
            ? moves[_index - 1].type == move_type::attack_k or
            moves[_index - 1].type == move_type::attack_cs_k or
            moves[_index - 1].type == move_type::attack_c_k1 or
            moves[_index - 1].type == move_type::attack_getup_kf or
            moves[_index - 1].type == move_type::attack_j_k or
            moves[_index - 1].type == move_type::attack_jf_k or
            moves[_index - 1].type == move_type::attack_jl_k or
            moves[_index - 1].type == move_type::attack_jr_k :
            _.type == move_type::attack_ppp or _.type == move_type::attack_ppk
            ? moves[_index - 1].type == move_type::attack_pp :
            _.type == move_type::attack_pppp ? moves[_index - 1].type == move_type::attack_ppp :
            _.type == move_type::attack_kkk or _.type == move_type::attack_kkkf or
            _.type == move_type::attack_kkp
            ? moves[_index - 1].type == move_type::attack_kk :
            _.type == move_type::attack_pkk or _.type == move_type::attack_pkp
            ? moves[_index - 1].type == move_type::attack_pk :
            _.type == move_type::attack_kpk or _.type == move_type::attack_kpp
            ? moves[_index - 1].type == move_type::attack_kp :
            _.type == move_type::attack_ppkk ? moves[_index - 1].type == move_type::attack_ppk :
            _.type == move_type::attack_ppkkk ? moves[_index - 1].type == move_type::attack_ppkk :
            _.type == move_type::attack_ppkkkkk
            ? moves[_index - 1].type == move_type::attack_ppkkk :
            true)
          message: >-
            the game never uses a technique in which a combo does not follow the attack that it
            continues, as attack_kkk follows attack_kk
        doc: Its moves, in the order in which they are made.
    -bw-warn:
      - expr: num_moves > 0
        message: the game never uses a technique that has no moves
      - expr: moves.count(_.type.to_i >> 28 == 4) <= 1
        message: the game never uses a technique that has two throws
  move:
    doc: |
      One step of a technique. What the three parameters mean depends on the move, and the
      instances give each meaning a name. Attacks, evades and throws use none of them.
    seq:
      - id: type
        type: u4
        enum: move_type
        -bw-warn:
          - in-enum: true
            message: the game does not know this move
          - expr: >-
              _.to_i > 0x34 or not (_.to_i >= 0x09 and _.to_i <= 0x12 or
              _.to_i >= 0x1c and _.to_i <= 0x25 or _.to_i >= 0x31)
            message: the AI has no keys to press for this attack
        doc: The category in the top 4 bits, and the move within it in the other 28.
      - id: param1
        type: f4
        -bw-default: 0
        doc: Holds `duration`, `min_run_in_dist`, `chance`, or the `max_range` of a Barabas wave.
      - id: param2
        type: f4
        -bw-default: 0
        doc: Holds `max_run_in_dist`, `min_range`, `max_range` or `min_angle`.
      - id: param3
        type: f4
        -bw-default: 0
        doc: Holds `tolerance_range`, `threshold_range` or `max_angle`.
    instances:
      min_run_in_dist:
        value: param1
        -bw-stands-in: true
        if: >-
          type.to_i >= 0x10000000 and type.to_i <= 0x10000013 and (type.to_i <= 0x10000003 or
          type.to_i >= 0x1000000c)
        doc: The least distance to run before the next move.
      max_run_in_dist:
        value: param2
        -bw-stands-in: true
        if: >-
          type.to_i >= 0x10000000 and type.to_i <= 0x10000013 and (type.to_i <= 0x10000003 or
          type.to_i >= 0x1000000c)
        doc: The greatest distance to run before the next move.
      tolerance_range:
        value: param3
        -bw-stands-in: true
        if: >-
          type.to_i >= 0x10000000 and type.to_i <= 0x10000013 and (type.to_i <= 0x10000003 or
          type.to_i >= 0x1000000c)
        doc: A soft margin around those two distances.
      duration:
        value: param1
        -bw-stands-in: true
        if: >-
          type.to_i >= 0x20000000 and type.to_i <= 0x2000000c and type !=
          move_type::maneuver_random_stop
        doc: Seconds that a maneuver lasts.
      chance:
        value: param1
        -bw-stands-in: true
        if: type == move_type::maneuver_random_stop
        doc: Percent chance to give up the rest of the technique.
      min_range:
        value: param2
        -bw-stands-in: true
        if: type == move_type::maneuver_advance
        doc: The distance to close in to.
      max_range:
        value: 'type == move_type::maneuver_retreat ? param2 : param1'
        -bw-stands-in: true
        if: type == move_type::maneuver_retreat or type == move_type::maneuver_barabas_wave
        doc: The distance to back off to, or the reach of the wave.
      threshold_range:
        value: param3
        -bw-stands-in: true
        if: type == move_type::maneuver_advance or type == move_type::maneuver_retreat
        doc: The band around the distance that an advance or retreat aims for.
      min_angle:
        value: param2
        -bw-stands-in: true
        if: type == move_type::maneuver_circle_left or type == move_type::maneuver_circle_right
        doc: The least angle to circle to, in degrees from the target's facing.
      max_angle:
        value: param3
        -bw-stands-in: true
        if: type == move_type::maneuver_circle_left or type == move_type::maneuver_circle_right
        doc: The greatest angle to circle to.
enums:
  technique_flags:
    0x1: {id: interruptible, doc: Can be given up after an attack or a throw.}
    0x2: {id: generous_dir, doc: Need not face the target so exactly.}
    0x4: {id: fearless, doc: Meant to ignore dangerous ground; an engine bug disables it.}
  move_type:
    # Attacks. p is punch and k kick; f, b, l, r or d after one is forward, back, left, right or
    # down. In front, h is heavy, cs starting to crouch, c crouched, r running and j jumping.
    0x00000000: attack_p
    0x00000001:
      id: attack_pp
      doc: Only after p, cs_p, c_p1, j_p, jf_p, jl_p or jr_p.
    0x00000002: {id: attack_ppp, doc: Only after pp.}
    0x00000003: {id: attack_pppp, doc: Only after ppp.}
    0x00000004: attack_pf
    0x00000005: attack_pl
    0x00000006: attack_pr
    0x00000007: attack_pb
    0x00000008: attack_pd
    0x00000009: {id: attack_pf_pf, doc: The AI has no keys for it.}
    0x0000000a: {id: attack_pf_pf_pf, doc: The AI has no keys for it.}
    0x0000000b: {id: attack_pl_pl, doc: The AI has no keys for it.}
    0x0000000c: {id: attack_pl_pl_pl, doc: The AI has no keys for it.}
    0x0000000d: {id: attack_pr_pr, doc: The AI has no keys for it.}
    0x0000000e: {id: attack_pr_pr_pr, doc: The AI has no keys for it.}
    0x0000000f: {id: attack_pb_pb, doc: The AI has no keys for it.}
    0x00000010: {id: attack_pb_pb_pb, doc: The AI has no keys for it.}
    0x00000011: {id: attack_pd_pd, doc: The AI has no keys for it.}
    0x00000012: {id: attack_pd_pd_pd, doc: The AI has no keys for it.}
    0x00000013: attack_k
    0x00000014:
      id: attack_kk
      doc: Only after k, cs_k, c_k1, getup_kf, j_k, jf_k, jl_k or jr_k.
    0x00000015: {id: attack_kkk, doc: Only after kk.}
    0x00000016: {id: attack_kkkf, doc: Only after kk.}
    0x00000017: attack_kf
    0x00000018: attack_kl
    0x00000019: attack_kr
    0x0000001a: attack_kb
    0x0000001b: attack_kd
    0x0000001c: {id: attack_kf_kf, doc: The AI has no keys for it.}
    0x0000001d: {id: attack_kf_kf_kf, doc: The AI has no keys for it.}
    0x0000001e: {id: attack_kl_kl, doc: The AI has no keys for it.}
    0x0000001f: {id: attack_kl_kl_kl, doc: The AI has no keys for it.}
    0x00000020: {id: attack_kr_kr, doc: The AI has no keys for it.}
    0x00000021: {id: attack_kr_kr_kr, doc: The AI has no keys for it.}
    0x00000022: {id: attack_kb_kb, doc: The AI has no keys for it.}
    0x00000023: {id: attack_kb_kb_kb, doc: The AI has no keys for it.}
    0x00000024: {id: attack_kd_kd, doc: The AI has no keys for it.}
    0x00000025: {id: attack_kd_kd_kd, doc: The AI has no keys for it.}
    0x00000026: {id: attack_ppk, doc: Only after pp.}
    0x00000027: {id: attack_pkk, doc: Only after pk.}
    0x00000028: {id: attack_pkp, doc: Only after pk.}
    0x00000029: {id: attack_kpk, doc: Only after kp.}
    0x0000002a: {id: attack_kpp, doc: Only after kp.}
    0x0000002b: {id: attack_kkp, doc: Only after kk.}
    0x0000002c:
      id: attack_pk
      doc: Only after p, cs_p, c_p1, j_p, jf_p, jl_p or jr_p.
    0x0000002d:
      id: attack_kp
      doc: Only after k, cs_k, c_k1, getup_kf, j_k, jf_k, jl_k or jr_k.
    0x0000002e: {id: attack_ppkk, doc: Only after ppk.}
    0x0000002f: {id: attack_ppkkk, doc: Only after ppkk.}
    0x00000030: {id: attack_ppkkkkk, doc: Four kicks despite its name. Only after ppkkk.}
    0x00000031: {id: attack_hp, doc: The AI has no keys for it.}
    0x00000032: {id: attack_hpf, doc: The AI has no keys for it.}
    0x00000033: {id: attack_hk, doc: The AI has no keys for it.}
    0x00000034: {id: attack_hkf, doc: The AI has no keys for it.}
    0x00000035: attack_cs_p
    0x00000036: attack_cs_k
    0x00000037: attack_c_p1
    0x00000038: attack_c_p2
    0x00000039: attack_c_pf
    0x0000003a: attack_c_k1
    0x0000003b: attack_c_k2
    0x0000003c: attack_c_kf
    0x0000003d: attack_getup_kf
    0x0000003e: attack_getup_kb
    0x0000003f: attack_r_p
    0x00000040: attack_r_k
    0x00000041: attack_rb_p
    0x00000042: attack_rb_k
    0x00000043: attack_rl_p
    0x00000044: attack_rl_k
    0x00000045: attack_rr_p
    0x00000046: attack_rr_k
    0x00000047: attack_r_slide
    0x00000048: attack_j_p
    0x00000049: attack_j_k
    0x0000004a: attack_jf_p
    0x0000004b: attack_jf_pb
    0x0000004c: attack_jf_k
    0x0000004d: attack_jf_kb
    0x0000004e: attack_jb_p
    0x0000004f: attack_jb_k
    0x00000050: attack_jl_p
    0x00000051: attack_jl_k
    0x00000052: attack_jr_p
    0x00000053: attack_jr_k
    # Positions put the character in place for the next move.
    0x10000000: position_run_forward
    0x10000001: position_run_left
    0x10000002: position_run_right
    0x10000003: position_run_back
    0x10000004: position_jump_up
    0x10000005: position_jump_forward
    0x10000006: position_jump_left
    0x10000007: position_jump_right
    0x10000008: position_jump_back
    0x10000009: position_start_to_crouch
    0x1000000a: position_crouch
    0x1000000b: position_stand
    0x1000000c: position_close_forward
    0x1000000d: position_close_left
    0x1000000e: position_close_right
    0x1000000f: position_close_back
    0x10000010: position_run_jump_forward
    0x10000011: position_run_jump_left
    0x10000012: position_run_jump_right
    0x10000013: position_run_jump_back
    # Maneuvers fill time, or keep a distance or an angle.
    0x20000000: maneuver_advance
    0x20000001: maneuver_retreat
    0x20000002: maneuver_circle_left
    0x20000003: maneuver_circle_right
    0x20000004: maneuver_pause
    0x20000005: maneuver_crouch
    0x20000006: maneuver_jump
    0x20000007: maneuver_taunt
    0x20000008: maneuver_random_stop
    0x20000009: maneuver_get_up_forward
    0x2000000a: maneuver_get_up_backward
    0x2000000b: maneuver_get_up_roll_left
    0x2000000c: maneuver_get_up_roll_right
    0x2000000d: maneuver_barabas_wave
    # Evades. One that ends in 2 plays the jump animation of its direction, not the generic one.
    0x30000000: evade_jump_forward
    0x30000001: evade_jump_forward2
    0x30000002: evade_jump_back
    0x30000003: evade_jump_back2
    0x30000004: evade_jump_left
    0x30000005: evade_jump_left2
    0x30000006: evade_jump_right
    0x30000007: evade_jump_right2
    0x30000008: evade_run_jump_forward
    0x30000009: evade_run_jump_forward2
    0x3000000a: evade_run_jump_back
    0x3000000b: evade_run_jump_back2
    0x3000000c: evade_run_jump_left
    0x3000000d: evade_run_jump_left2
    0x3000000e: evade_run_jump_right
    0x3000000f: evade_run_jump_right2
    0x30000010: evade_roll_forward
    0x30000011: evade_roll_backward
    0x30000012: evade_roll_left
    0x30000013: evade_roll_right
    0x30000014: evade_slide_forward
    0x30000015: evade_slide_back
    0x30000016: evade_slide_left
    0x30000017: evade_slide_right
    # Throws, by button (r: while running), side of the victim, and weapon taken (rif: a rifle).
    0x40000000: throw_p_front
    0x40000001: throw_k_front
    0x40000002: throw_p_behind
    0x40000003: throw_k_behind
    0x40000004: throw_rp_front
    0x40000005: throw_rk_front
    0x40000006: throw_rp_behind
    0x40000007: throw_rk_behind
    0x40000008: throw_p_front_disarm
    0x40000009: throw_k_front_disarm
    0x4000000a: throw_p_behind_disarm
    0x4000000b: throw_k_behind_disarm
    0x4000000c: throw_rp_front_disarm
    0x4000000d: throw_rk_front_disarm
    0x4000000e: throw_rp_behind_disarm
    0x4000000f: throw_rk_behind_disarm
    0x40000010: throw_p_front_rif_disarm
    0x40000011: throw_k_front_rif_disarm
    0x40000012: throw_p_behind_rif_disarm
    0x40000013: throw_k_behind_rif_disarm
    0x40000014: throw_rp_front_rif_disarm
    0x40000015: throw_rk_front_rif_disarm
    0x40000016: throw_rp_behind_rif_disarm
    0x40000017: throw_rk_behind_rif_disarm
    0x40000018: throw_tackle
