/* The numbers of a monster record, in file order, for the code that is written by hand. */
#ifndef BENCH_MONSTER_FIELDS_H
#define BENCH_MONSTER_FIELDS_H

/* clang-format off */
#define FIELDS_BEFORE_NAME(X) \
    X(uint16_t, type_id) X(uint16_t, level) X(uint8_t, party) X(uint16_t, script_type) \
    X(int8_t, mission) X(uint8_t, rank) X(uint8_t, length)

#define FIELDS_AFTER_NAME(X) \
    X(int16_t, size) X(int8_t, advent_time) X(int8_t, time_result) X(int32_t, hp) X(int16_t, sp) \
    X(int16_t, stamina) X(int32_t, upgrade_exp) X(int8_t, upgrade_count) X(float, speed_walk) \
    X(float, speed_run) X(float, sp_speed) X(float, walk_length) X(float, run_length) \
    X(float, sp_length) X(int8_t, activity) X(int16_t, moon_resist) X(int16_t, sun_resist) \
    X(int16_t, spirit_resist) X(int16_t, body_resist) X(int8_t, attribute) X(int8_t, f_attribute) \
    X(int16_t, agility) X(int16_t, agility1) X(int16_t, defense_power) X(int16_t, spell_defense) \
    X(uint8_t, attack_class) X(uint8_t, attack_type) X(int16_t, atk_power_min) \
    X(int16_t, atk_power_max) X(int16_t, attack_success) X(int16_t, attack_delay) \
    X(int16_t, s_unk1) X(float, attack_angle) X(float, attack_range) X(float, attack_area) \
    X(int16_t, crit_count) X(int16_t, crit_effect) X(int16_t, r_atk_power_min) \
    X(int16_t, r_atk_power_max) X(int16_t, r_atk_success) X(int16_t, r_atk_success1) \
    X(int16_t, r_atk_delay) X(float, r_atk_angle) X(float, r_atk_range) X(float, r_atk_area) \
    X(int16_t, r_crit_count) X(int16_t, r_crit_effect) X(uint8_t, attribute2) \
    X(int32_t, attribute_atk) X(int8_t, spec_condition1) X(int8_t, spec_count1) \
    X(int16_t, spec_spell_id1) X(int8_t, spec_spell_lvl1) X(int16_t, spec_sp1) \
    X(int32_t, spec_delay1) X(float, spec_angle1) X(float, spec_range1) X(float, spec_area1) \
    X(int8_t, spec_condition2) X(int8_t, spec_count2) X(int16_t, spec_spell_id2) \
    X(int8_t, spec_spell_lvl2) X(int16_t, spec_sp2) X(int32_t, spec_delay2) X(float, spec_angle2) \
    X(float, spec_range2) X(float, spec_area2)

#define FIELDS_BEFORE_DROPS(X) \
    X(int8_t, skill_title1) X(int16_t, skill_id1) X(int8_t, skill_condition1) \
    X(int8_t, skill_count1) X(int8_t, skill_target1) X(int16_t, skill_spell_id1) \
    X(int8_t, skill_spell_lvl1) X(int16_t, skill_sp1) X(int32_t, skill_delay1) \
    X(uint8_t, skill_angle1) X(float, skill_range1) X(float, skill_area1) X(int16_t, skill_id2) \
    X(int8_t, skill_condition2) X(int8_t, skill_count2) X(int8_t, skill_target2) \
    X(int16_t, skill_spell_id2) X(int8_t, skill_spell_lvl2) X(int16_t, skill_sp2) \
    X(int32_t, skill_delay2) X(uint8_t, skill_angle2) X(float, skill_range2) \
    X(float, skill_area2) X(uint16_t, model_change) X(int8_t, change_prob) X(int16_t, hp_regain) \
    X(int16_t, sp_regain) X(int16_t, stamina_regain) X(float, normal_scope) X(float, chase_scope) \
    X(int8_t, ai_target) X(int8_t, ai_item) X(int8_t, ai_attack) X(int8_t, ai_family) \
    X(int8_t, ai_escape) X(int8_t, group_attack) X(int8_t, ai_battle) X(int16_t, ai_siege) \
    X(int32_t, tmp1) X(int32_t, tmp2) X(int32_t, tmp3) X(int8_t, exp_level) \
    X(uint32_t, return_exp) X(int32_t, return_skill_exp) X(int8_t, honor_level) \
    X(int32_t, return_honor) X(int32_t, return_fame1) X(int32_t, return_fame2) \
    X(int32_t, return_fame3) X(int8_t, gold_level) X(uint32_t, gold_min) X(uint32_t, gold_max) \
    X(int32_t, gold_prob)

#define FIELDS_AFTER_DROPS(X) \
    X(int8_t, attack_prob) X(int8_t, key_type) X(int16_t, key_id) X(uint32_t, respawn_time_min) \
    X(uint32_t, respawn_time_max) X(int8_t, monster_count)

#define DROP_FIELDS(X) \
    X(int8_t, drop_level) X(int8_t, item_type) X(uint8_t, item_merge) X(int16_t, item_rank) \
    X(int32_t, item_rate)
/* clang-format on */

#define MONSTER_FIELDS(X)                                                                          \
    FIELDS_BEFORE_NAME(X) FIELDS_AFTER_NAME(X) FIELDS_BEFORE_DROPS(X) FIELDS_AFTER_DROPS(X)

#endif
