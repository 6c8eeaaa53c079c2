meta:
  id: monster_ref
  title: 9Dragons monster table
  application: 9Dragons
  file-extension: bmo
  endian: le
  encoding: CP949
  # The file has no magic, count or checksum, so a wrong layout can meet FF FF by chance. It then
  # finds odd ids, or leaves the real terminator unread. So most ids must be plausible, and what
  # follows the terminator must be too short to be the end of a record (layouts differ by at least
  # 5 bytes), or hold no FF. Failing that, it must not end in FF FF, and must either be less than
  # a record (569 bytes) or follow three plausible ids.
  # Any file can have FF FF somewhere, and letters pass for ids. So without the usual tool name or
  # a real date, most records need a likely id and level, and few of them a likely month too.
  -bw-detect: >-
    (header.tool_name == "EOD Monster Ref"
    or (header.system_time.year >= 1990 and header.system_time.year < 2100
    and header.system_time.month >= 1 and header.system_time.month <= 12
    and header.system_time.day >= 1 and header.system_time.day <= 31)
    ? monsters.count(_.type_id < 4001 or _.type_id > 19999) <= 1
    or monsters.count(_.type_id < 4001 or _.type_id > 19999)
    < monsters.count(_.type_id >= 4001 and _.type_id <= 19999)
    : monsters.count(_.type_id >= 4001 and _.type_id <= 19999 and _.table.level < 1000) * 2
    >= monsters.size and monsters.size > 1
    and (header.system_time.month <= 12 or monsters.size > 3))
    and (_rest.size < 5 or _rest.max < 0xff
    or ((_rest[_rest.size - 2] != 0xff or _rest.last != 0xff)
    and (_rest.size < 569 or monsters.count(_.type_id >= 4001 and _.type_id <= 19999) >= 3)))
doc: |
  monster_ref.bmo holds the statistics, attacks and drops of every monster in 9Dragons. The client
  and the server read the same layout; fields that the client ignores are data for the server.

  The layout and the names come from the forum post "Reading monster_ref.bmo" by Plastic. No retail
  file was to be had, so this schema has only met files made from that description. The post does
  not explain the fields: their meanings here are read from their names, and CP949 is the likely
  encoding, not a confirmed one.
seq:
  - id: header
    type: header
    doc: Says which tool wrote the file, and when.
  - id: monsters
    type: entry
    repeat: until
    repeat-until: _.type_id == 0xffff
    -bw-sentinel: true
    -bw-key: type_id
    doc: The records, ended by FF FF. Of two with the same id, the game keeps the later.
types:
  header:
    -orig-id: MONSTERREF_HEADER
    doc: The start of the file. Some tools fill its strings with UTF-16, which is kept as it is.
    seq:
      - id: tool_name
        -orig-id: toolName
        type: strz
        size: 48
        -bw-default: '"EOD Monster Ref"'
        -bw-warn:
          eq: '"EOD Monster Ref"'
          message: the server only loads a file whose tool name is "EOD Monster Ref"
        doc: The tool that wrote the file. The server checks it; the client does not.
      - id: version1
        type: s2
        doc: First part of the version, which does not tell the layouts apart.
      - id: version2
        type: s2
        doc: Second part of the version.
      - id: system_time
        -orig-id: systemTime
        type: system_time
        doc: When the file was written.
      - id: user_name
        type: strz
        size: 16
        doc: The user who wrote it.
      - id: com_name
        type: strz
        size: 20
        doc: The computer that it was written on.
  system_time:
    -orig-id: SYSTEMTIME
    doc: A date and time as Windows stores them.
    seq:
      - {id: year, -orig-id: wYear, type: u2, doc: The year in full.}
      - {id: month, -orig-id: wMonth, type: u2, doc: January is 1.}
      - {id: day_of_week, -orig-id: wDayOfWeek, type: u2, doc: Sunday is 0.}
      - {id: day, -orig-id: wDay, type: u2, doc: From 1 to 31.}
      - {id: hour, -orig-id: wHour, type: u2, doc: From 0 to 23.}
      - {id: minute, -orig-id: wMinute, type: u2, doc: From 0 to 59.}
      - {id: second, -orig-id: wSecond, type: u2, doc: From 0 to 59.}
      - {id: milliseconds, -orig-id: wMilliseconds, type: u2, doc: From 0 to 999.}
  entry:
    -orig-id: MONSTRUCTURE
    doc: A monster and its id.
    seq:
      - id: type_id
        type: u2
        -bw-warn:
          min: 4001
          max: 13999
          message: >-
            the client stops reading at an id outside 4001..13999 (a server, outside 4001..19999),
            which hides every later monster
        doc: Identifies the monster; 65535 ends the list. The client uses it.
      - id: table
        -orig-id: monTable
        type: monster
        if: type_id != 0xffff
        -bw-inline: true
        doc: The rest of the record.
  monster:
    -orig-id: MONSTERTABLE
    doc: Everything about one kind of monster.
    seq:
      - id: level
        type: u2
        doc: Level of the monster. The client uses it.
      - id: party
        type: u1
        doc: Faction that it belongs to. The client uses it.
      - id: script_type
        -orig-id: scriptType
        type: u2
        doc: Number of its script. The client uses it.
      - id: mission
        type: s1
        doc: Mission code. The client ignores it.
      - id: rank
        type: u1
        doc: Rank among monsters of its level. The client uses it.
      - id: length
        type: u1
        doc: Bytes in `name`. The client ignores it.
      - id: name
        type: str
        size: length
        doc: Display name. It has no terminator and may hold any bytes. The client ignores it.
      - id: size
        type: s2
        doc: Body size. The client ignores it.
      - id: advent_time
        -orig-id: adventTime
        type: s1
        doc: When it appears. The client ignores it.
      - id: time_result
        -orig-id: timeResult
        type: s1
        doc: Effect of the time of its appearance. The client ignores it.
      - id: hp
        type: s4
        doc: Hit points. The client ignores it.
      - id: sp
        type: s2
        doc: Spell points. The client ignores it.
      - id: stamina
        type: s2
        doc: Stamina points. The client ignores it.
      - id: upgrade_exp
        -orig-id: upgradeExp
        type: s4
        doc: Experience that it needs for an upgrade. The client ignores it.
      - id: upgrade_count
        -orig-id: upgradeCount
        type: s1
        doc: Number of upgrades. The client ignores it.
      - id: speed_walk
        -orig-id: speedWalk
        type: f4
        doc: Walking speed. The client uses it.
      - id: speed_run
        -orig-id: speedRun
        type: f4
        doc: Running speed. The client uses it.
      - id: sp_speed
        -orig-id: spSpeed
        type: f4
        doc: Speed of its special movement. The client ignores it.
      - id: walk_length
        -orig-id: walkLength
        type: f4
        doc: Stride when walking. The client ignores it.
      - id: run_length
        -orig-id: runLength
        type: f4
        doc: Stride when running. The client ignores it.
      - id: sp_length
        -orig-id: spLength
        type: f4
        doc: Stride of its special movement. The client ignores it.
      - id: activity
        type: s1
        doc: How active it is. The client ignores it.
      - id: moon_resist
        -orig-id: moonResist
        type: s2
        doc: Resistance to moon damage. The client ignores it.
      - id: sun_resist
        -orig-id: sunResist
        type: s2
        doc: Resistance to sun damage. The client ignores it.
      - id: spirit_resist
        -orig-id: spiritResist
        type: s2
        doc: Resistance to spirit damage. The client ignores it.
      - id: body_resist
        -orig-id: bodyResist
        type: s2
        doc: Resistance to body damage. The client ignores it.
      - id: attribute
        type: s1
        doc: Its element. The client ignores it.
      - id: f_attribute
        -orig-id: fAttribute
        type: s1
        doc: A further element code. The client ignores it.
      - id: agility
        type: s2
        doc: Agility. The client ignores it.
      - id: agility1
        type: s2
        doc: Second agility value. The client ignores it.
      - id: defense_power
        -orig-id: defensePower
        type: s2
        doc: Defence against weapons. The client ignores it.
      - id: spell_defense
        -orig-id: spellDefense
        type: s2
        doc: Defence against spells. The client ignores it.
      - id: attack_class
        -orig-id: attackClass
        type: u1
        doc: Class of its attack. The client ignores it.
      - id: attack_type
        -orig-id: attackType
        type: u1
        doc: Type of its attack. The client ignores it.
      - id: atk_power_min
        -orig-id: atkPowerMin
        type: s2
        doc: Least melee damage. The client ignores it.
      - id: atk_power_max
        -orig-id: atkPowerMax
        type: s2
        doc: Greatest melee damage. The client uses it.
      - id: attack_success
        -orig-id: attackSuccess
        type: s2
        doc: Melee hit chance. The client ignores it.
      - id: attack_delay
        -orig-id: attackDelay
        type: s2
        doc: >-
          Named as the melee delay, but two other readers of the file take it for a second hit
          chance, and `s_unk1` for the delay. The client ignores it.
      - id: s_unk1
        -orig-id: sUnk1
        type: s2
        doc: >-
          Named as unknown, but two other readers of the file take it for the real melee delay, and
          `attack_delay` for a second hit chance. The client uses it.
      - id: attack_angle
        -orig-id: attackAngle
        type: f4
        doc: Angle that a melee attack covers. The client ignores it.
      - id: attack_range
        -orig-id: attackRange
        type: f4
        doc: Reach of a melee attack. The client ignores it.
      - id: attack_area
        -orig-id: attackArea
        type: f4
        doc: Area that a melee attack hits. The client ignores it.
      - id: crit_count
        -orig-id: critCount
        type: s2
        doc: Rate of critical melee hits. The client ignores it.
      - id: crit_effect
        -orig-id: critEffect
        type: s2
        doc: Effect of a critical melee hit. The client ignores it.
      - id: r_atk_power_min
        -orig-id: rAtkPowerMin
        type: s2
        doc: Least ranged damage. The client ignores it.
      - id: r_atk_power_max
        -orig-id: rAtkPowerMax
        type: s2
        doc: Greatest ranged damage. The client ignores it.
      - id: r_atk_success
        -orig-id: rAtkSuccess
        type: s2
        doc: Ranged hit chance. The client ignores it.
      - id: r_atk_success1
        -orig-id: rAtkSuccess1
        type: s2
        doc: Second ranged hit chance. The client ignores it.
      - id: r_atk_delay
        -orig-id: rAtkDelay
        type: s2
        doc: Delay between ranged attacks. The client ignores it.
      - id: r_atk_angle
        -orig-id: rAtkAngle
        type: f4
        doc: Angle that a ranged attack covers. The client ignores it.
      - id: r_atk_range
        -orig-id: rAtkRange
        type: f4
        doc: Reach of a ranged attack. The client ignores it.
      - id: r_atk_area
        -orig-id: rAtkArea
        type: f4
        doc: Area that a ranged attack hits. The client ignores it.
      - id: r_crit_count
        -orig-id: rCritCount
        type: s2
        doc: Rate of critical ranged hits. The client ignores it.
      - id: r_crit_effect
        -orig-id: rCritEffect
        type: s2
        doc: Effect of a critical ranged hit. The client ignores it.
      - id: attribute2
        type: u1
        -bw-default: 0
        doc: Element of its attacks. The client ignores it.
      - id: attribute_atk
        -orig-id: attributeAtk
        type: s4
        -bw-default: 0
        doc: Elemental damage. The client ignores it.
      - id: spec_condition1
        -orig-id: specCondition1
        type: s1
        doc: Condition for the first special attack. The client ignores it.
      - id: spec_count1
        -orig-id: specCount1
        type: s1
        doc: Number of uses of the first special attack. The client ignores it.
      - id: spec_spell_id1
        -orig-id: specSpellID1
        type: s2
        doc: Spell of the first special attack. The client ignores it.
      - id: spec_spell_lvl1
        -orig-id: specSpellLvl1
        type: s1
        doc: Spell level of the first special attack. The client ignores it.
      - id: spec_sp1
        -orig-id: specSP1
        type: s2
        doc: Spell point cost of the first special attack. The client ignores it.
      - id: spec_delay1
        -orig-id: specDelay1
        type: s4
        doc: Delay of the first special attack. The client ignores it.
      - id: spec_angle1
        -orig-id: specAngle1
        type: f4
        doc: Angle of the first special attack. The client ignores it.
      - id: spec_range1
        -orig-id: specRange1
        type: f4
        doc: Reach of the first special attack. The client ignores it.
      - id: spec_area1
        -orig-id: specArea1
        type: f4
        doc: Area of the first special attack. The client ignores it.
      - id: spec_condition2
        -orig-id: specCondition2
        type: s1
        doc: Condition for the second special attack. The client ignores it.
      - id: spec_count2
        -orig-id: specCount2
        type: s1
        doc: Number of uses of the second special attack. The client ignores it.
      - id: spec_spell_id2
        -orig-id: specSpellID2
        type: s2
        doc: Spell of the second special attack. The client ignores it.
      - id: spec_spell_lvl2
        -orig-id: specSpellLvl2
        type: s1
        doc: Spell level of the second special attack. The client ignores it.
      - id: spec_sp2
        -orig-id: specSP2
        type: s2
        doc: Spell point cost of the second special attack. The client ignores it.
      - id: spec_delay2
        -orig-id: specDelay2
        type: s4
        doc: Delay of the second special attack. The client ignores it.
      - id: spec_angle2
        -orig-id: specAngle2
        type: f4
        doc: Angle of the second special attack. The client ignores it.
      - id: spec_range2
        -orig-id: specRange2
        type: f4
        doc: Reach of the second special attack. The client ignores it.
      - id: spec_area2
        -orig-id: specArea2
        type: f4
        doc: Area of the second special attack. The client ignores it.
      - id: c_unk
        -orig-id: cUnk
        size: 46
        -bw-default: 0
        doc: Bytes of unknown meaning. The client ignores it.
      - id: skill_title1
        -orig-id: skillTitle1
        type: s1
        doc: Title of the first skill; the second has none. The client ignores it.
      - id: skill_id1
        -orig-id: skillID1
        type: s2
        doc: Id of the first skill. The client uses it.
      - id: skill_condition1
        -orig-id: skillCondition1
        type: s1
        doc: Condition for the first skill. The client ignores it.
      - id: skill_count1
        -orig-id: skillCount1
        type: s1
        doc: Number of uses of the first skill. The client ignores it.
      - id: skill_target1
        -orig-id: skillTarget1
        type: s1
        doc: Target of the first skill. The client ignores it.
      - id: skill_spell_id1
        -orig-id: skillSpellID1
        type: s2
        doc: Spell of the first skill. The client ignores it.
      - id: skill_spell_lvl1
        -orig-id: skillSpellLvl1
        type: s1
        doc: Spell level of the first skill. The client ignores it.
      - id: skill_sp1
        -orig-id: skillSP1
        type: s2
        doc: Spell point cost of the first skill. The client ignores it.
      - id: skill_delay1
        -orig-id: skillDelay1
        type: s4
        doc: Delay of the first skill. The client ignores it.
      - id: skill_angle1
        -orig-id: skillAngle1
        type: u1
        doc: Angle of the first skill, in one byte unlike the other angles. The client ignores it.
      - id: skill_range1
        -orig-id: skillRange1
        type: f4
        doc: Reach of the first skill. The client ignores it.
      - id: skill_area1
        -orig-id: skillArea1
        type: f4
        doc: Area of the first skill. The client ignores it.
      - id: skill_id2
        -orig-id: skillID2
        type: s2
        doc: Id of the second skill. The client uses it.
      - id: skill_condition2
        -orig-id: skillCondition2
        type: s1
        doc: Condition for the second skill. The client ignores it.
      - id: skill_count2
        -orig-id: skillCount2
        type: s1
        doc: Number of uses of the second skill. The client ignores it.
      - id: skill_target2
        -orig-id: skillTarget2
        type: s1
        doc: Target of the second skill. The client ignores it.
      - id: skill_spell_id2
        -orig-id: skillSpellID2
        type: s2
        doc: Spell of the second skill. The client ignores it.
      - id: skill_spell_lvl2
        -orig-id: skillSpellLvl2
        type: s1
        doc: Spell level of the second skill. The client ignores it.
      - id: skill_sp2
        -orig-id: skillSP2
        type: s2
        doc: Spell point cost of the second skill. The client ignores it.
      - id: skill_delay2
        -orig-id: skillDelay2
        type: s4
        doc: Delay of the second skill. The client ignores it.
      - id: skill_angle2
        -orig-id: skillAngle2
        type: u1
        doc: Angle of the second skill, in one byte unlike the other angles. The client ignores it.
      - id: skill_range2
        -orig-id: skillRange2
        type: f4
        doc: Reach of the second skill. The client ignores it.
      - id: skill_area2
        -orig-id: skillArea2
        type: f4
        doc: Area of the second skill. The client ignores it.
      - id: model_change
        -orig-id: modelChange
        type: u2
        doc: Model that it can change into. The client ignores it.
      - id: change_prob
        -orig-id: changeProb
        type: s1
        doc: Chance of that change. The client ignores it.
      - id: hp_regain
        -orig-id: hpRegain
        type: s2
        doc: Rate at which hit points return. The client ignores it.
      - id: sp_regain
        -orig-id: spRegain
        type: s2
        doc: Rate at which spell points return. The client ignores it.
      - id: stamina_regain
        -orig-id: staminaRegain
        type: s2
        doc: Rate at which stamina returns. The client ignores it.
      - id: normal_scope
        -orig-id: normalScope
        type: f4
        doc: How far it sees when at rest. The client ignores it.
      - id: chase_scope
        -orig-id: chaseScope
        type: f4
        doc: How far it gives chase. The client ignores it.
      - id: ai_target
        -orig-id: aiTarget
        type: s1
        doc: AI rule for choosing a target. The client ignores it.
      - id: ai_item
        -orig-id: aiItem
        type: s1
        doc: AI rule for items. The client ignores it.
      - id: ai_attack
        -orig-id: aiAttack
        type: s1
        doc: AI rule for starting an attack. The client ignores it.
      - id: ai_family
        -orig-id: aiFamily
        type: s1
        doc: AI rule for helping its kin. The client ignores it.
      - id: ai_escape
        -orig-id: aiEscape
        type: s1
        doc: AI rule for fleeing. The client ignores it.
      - id: group_attack
        -orig-id: groupAttack
        type: s1
        doc: Whether it attacks in a group. The client ignores it.
      - id: ai_battle
        -orig-id: aiBattle
        type: s1
        doc: AI rule for a fight. The client ignores it.
      - id: ai_siege
        -orig-id: aiSiege
        type: s2
        doc: AI rule for a siege. The client ignores it.
      - id: tmp1
        type: s4
        doc: First spare value. The client ignores it.
      - id: tmp2
        type: s4
        doc: Second spare value. The client ignores it.
      - id: tmp3
        type: s4
        doc: Third spare value. The client ignores it.
      - id: exp_level
        -orig-id: expLevel
        type: s1
        doc: Level for the experience reward. The client uses it.
      - id: return_exp
        -orig-id: returnExp
        type: u4
        doc: Experience for a kill. The client ignores it.
      - id: return_skill_exp
        -orig-id: returnSkillExp
        type: s4
        doc: Skill experience for a kill. The client ignores it.
      - id: honor_level
        -orig-id: honorLevel
        type: s1
        doc: Level for the honour reward. The client ignores it.
      - id: return_honor
        -orig-id: returnHonor
        type: s4
        doc: Honour for a kill. The client ignores it.
      - id: return_fame1
        -orig-id: returnFame1
        type: s4
        doc: First kind of fame for a kill. The client ignores it.
      - id: return_fame2
        -orig-id: returnFame2
        type: s4
        doc: Second kind of fame for a kill. The client ignores it.
      - id: return_fame3
        -orig-id: returnFame3
        type: s4
        doc: Third kind of fame for a kill. The client ignores it.
      - id: gold_level
        -orig-id: goldLevel
        type: s1
        doc: Level for the gold drop. The client ignores it.
      - id: gold_min
        -orig-id: goldMin
        type: u4
        doc: Least gold dropped. The client ignores it.
      - id: gold_max
        -orig-id: goldMax
        type: u4
        doc: Most gold dropped. The client ignores it.
      - id: gold_prob
        -orig-id: goldProb
        type: s4
        doc: Chance to drop gold. The client ignores it.
      - id: mon_loop
        -orig-id: monLoop
        type: drop
        repeat: expr
        repeat-expr: 60
        -bw-default: 0
        doc: Slots for the items that it can drop. The client uses it.
      - id: attack_prob
        -orig-id: attackProb
        type: s1
        doc: Chance to attack. The client ignores it.
      - id: key_type
        -orig-id: keyType
        type: s1
        doc: Type of its key item. The client uses it.
      - id: key_id
        -orig-id: keyID
        type: s2
        doc: Id of its key item. The client uses it.
      - id: respawn_time_min
        -orig-id: respawnTimeMin
        type: u4
        doc: Least time before it respawns. The client ignores it.
      - id: respawn_time_max
        -orig-id: respawnTimeMax
        type: u4
        doc: Greatest time before it respawns. The client ignores it.
      - id: monster_count
        -orig-id: monsterCount
        type: s1
        doc: How many of them spawn. The client ignores it.
  drop:
    -orig-id: MONSTERLOOPDATA
    doc: An item that a monster can drop.
    seq:
      - id: drop_level
        -orig-id: dropLevel
        type: s1
        doc: Level for this drop. The client uses it.
      - id: item_type
        -orig-id: itemType
        type: s1
        doc: Type of the item. The client ignores it.
      - id: item_merge
        -orig-id: itemMerge
        type: u1
        doc: Merge value of the item. The client ignores it.
      - id: item_rank
        -orig-id: itemRank
        type: s2
        doc: Rank of the item. The client ignores it.
      - id: item_rate
        -orig-id: itemRate
        type: s4
        doc: Chance of this drop. The client ignores it.
