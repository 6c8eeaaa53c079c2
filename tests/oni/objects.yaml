collection:
  version: 39
  objects:
    - type: char
      object_id: 1
      flags: []
      position: {x: 1, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        flags: [is_player, boss, no_auto_drop]
        class: "red_easy_1"
        name: "guard"
        weapon: "w2_sap"
        scripts_spawn: "s1"
        scripts_die: "s2"
        scripts_combat: "s3"
        scripts_alarm: "s4"
        scripts_hurt: "s5"
        scripts_defeated: "s6"
        scripts_out_of_ammo: "s7"
        scripts_no_path: "s8"
        additional_health: -20
        job_type: patrol
        job_patrol_path_id: 31
        behaviors_combat_id: 32
        behaviors_melee_id: 33
        behaviors_neutral_id: 34
        inventory_ammo_use: 1
        inventory_ammo_drop: 2
        inventory_energy_cell_use: 3
        inventory_energy_cell_drop: 4
        inventory_hypo_use: 5
        inventory_hypo_drop: 6
        inventory_shield_use: 7
        inventory_shield_drop: 8
        inventory_invisibility_use: 9
        inventory_invisibility_drop: 10
        inventory_lsi_use: 0
        inventory_lsi_drop: 0
        team: switzerland
        ammo_percentage: 75
        alert_initial: low
        alert_minimal: medium
        alert_job_start: high
        alert_investigate: combat
        alarm_groups: 6
        pursuit_strong_unseen: forget
        pursuit_weak_unseen: go_to
        pursuit_strong_seen: hunt
        pursuit_weak_seen: wait
        pursuit_lost: find_alarm
    - type: cons
      object_id: 2
      flags: []
      position: {x: 2, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "console_data"
        console_id: 41
        flags: [initial_active, is_alarm]
        inactive_texture: "dark"
        active_texture: "lit"
        triggered_texture: "used"
        events:
          - type: script
            function: "opened"
          - type: none
          - type: activate_turret
            target_id: 3
          - type: unlock_door
            target_id: 12
    - type: door
      object_id: 3
      flags: []
      position: {x: 3, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "blast"
        door_id: 51
        key_id: 52
        flags: [initial_locked, jammed]
        center: {x: 1.5, "y": 2.5, z: -3.5}
        squared_activation_radius: 900
        texture1: "front"
        texture2: "back"
        events:
          - type: lock_door
            target_id: 53
    - type: furn
      object_id: 4
      flags: []
      position: {x: 4, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "desk"
        particle: "lamp"
    - type: part
      object_id: 5
      flags: []
      position: {x: 5, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "smoke"
        tag: "vent"
        flags: [not_initially_created]
        decal_scale_x: 0.5
        decal_scale_y: 2
    - type: patr
      object_id: 6
      flags: []
      position: {x: 6, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        name: "round"
        patrol_id: 61
        return_to_nearest: 1
        points:
          - type: move_to_flag
            details: {flag_id: 101}
          - type: stop
          - type: pause
            details: {frames: 70000}
          - type: look_at_flag
            details: {flag_id: 102}
          - type: look_at_point
            details: {x: 1, "y": 2, z: 3}
          - type: move_and_face_flag
            details: {flag_id: 103}
          - type: movement_mode
            details: {mode: creep}
          - type: move_to_point
            details: {x: 4, "y": 5, z: 6}
          - type: lock_facing
            details: {facing: right}
          - type: move_through_flag
            details: {flag_id: 104, distance: 7.5}
          - type: move_through_point
            details: {x: 8, "y": 9, z: 10, distance: 11}
          - type: stop_looking
          - type: free_facing
          - type: glance_at_flag_for
            details: {flag_id: 105, frames: 80000}
          - type: move_near_flag
            details: {flag_id: 106, distance: 12}
          - type: scan
            details: {frames: 90, rotation: 45}
          - type: stop_scanning
          - type: move_to_flag_look_and_wait
            details: {frames: 120, flag_id: 107, rotation: 30}
          - type: call_script
            details: {script_id: 13}
          - type: fork_script
            details: {script_id: 14}
          - type: ignore_player
            details: {value: 1}
          - type: face_to_flag_and_fire
            details: {flag_id: 108, frames: 150, spread: 0.25}
          - type: loop_from
            details: {index: 2}
    - type: pwru
      object_id: 7
      flags: []
      position: {x: 7, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body: {class: invisibility}
    - type: sndg
      object_id: 8
      flags: []
      position: {x: 8, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "hum"
        shape: box
        box:
          min: {x: -1, "y": -2, z: -3}
          max: {x: 4, "y": 5, z: 6}
        volume: 0.75
        pitch: 1.25
    - type: sndg
      object_id: 9
      flags: []
      position: {x: 9, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "drip"
        shape: sphere
        sphere: {min_radius: 10, max_radius: 40}
        volume: 0.5
        pitch: 2
        _rest: "0x00000000000000000000000000000000"
    - type: trgv
      object_id: 10
      flags: []
      position: {x: 10, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        name: "hall"
        scripts_entry: "in"
        scripts_inside: "stay"
        scripts_exit: "out"
        teams: [konoko, syndicate]
        size: {x: 10, "y": 20, z: 30}
        trigger_volume_id: 71
        parent_id: 72
        notes: "upstairs"
        flags: [one_time_enter, player_only]
    - type: trig
      object_id: 11
      flags: []
      position: {x: 11, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "laser"
        trigger_id: 81
        flags: [initial_active, ping_pong]
        laser_color: {blue: 50, green: 100, red: 200, alpha: 25}
        start_position: 0.25
        speed: 1.5
        emitter_count: 3
        time_on: 82
        time_off: 83
        events: []
    - type: turr
      object_id: 12
      flags: []
      position: {x: 12, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "ceiling"
        turret_id: 91
        flags: [initial_active]
        obsolete: "0x000000000000000000000000000000000000000000000000000000000000000000000000"
        targeted_teams: [konoko, syndicate_accessory]
    - type: weap
      object_id: 13
      flags: []
      position: {x: 13, "y": 0, z: 0}
      rotation: {x: 0, "y": 90, z: 0}
      body:
        class: "w3_phr"
