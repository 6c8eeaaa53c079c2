/* Uses each kind of name that game.h declares, with the type that it has. */
/* NOLINTBEGIN(*DeadStores,*constant-logical-operand): it is only compiled, to check the types. */
#include "game.h"

static const bw_type *const described = &game_drop_descriptor;

int use(game *g, bw_arena *arena) {
    uint16_t *hp = &g->hp;
    uint8_t(*slots)[3] = &g->slots;
    game_mood mood = GAME_MOOD_ANGRY;
    game_perks perks = GAME_PERKS_SWIFT;
    game_figures *figures = g;
    game_drop_rarity rarity = GAME_DROP_RARITY_MYTHIC;
    game_body *body = &g->body;
    game_body_kind kind = GAME_BODY_NONE;
    game_sword *sword = game_set_body_sword(g, arena);
    game_extras *extra = game_extras_list_push(&g->extras, arena);
    game_drop_list *loot = &g->loot;
    game_drop *drop = game_drop_list_insert(loot, 0, arena);
    game_drop_stone *stone = &drop->gem;
    lib_coin *coin = game_lib_coin_list_push(&g->coins, arena);
    bw_status (*getter)(game_drop *, int64_t *, bw_arena *, bw_error *) = game_drop_percent;
    int64_t number = 0;
    uint8_t *peeked = NULL;
    game_drop_init(drop);
    switch (g->body.kind) {
    case GAME_BODY_SWORD: return body->sword.edge;
    case GAME_BODY_SHIELD: return (int)body->shield.bulk + body->shield.guard;
    default: break;
    }
    return game_twice(g, &number, arena, NULL) || game_peek(g, &peeked, arena, NULL) ||
           game_drop_set_percent(drop, 5, arena, NULL) || game_drop_list_remove(loot, 0) ||
           game_find_loot(g, 1) || g->has_bonus || g->bonus || g->title.size || g->perks ||
           g->mood == GAME_MOOD_CALM || GAME_ENCODING[0] || figures->speed || extra->sword.edge ||
           stone->carat || coin->worth || drop->rate || hp || slots || mood || perks || rarity ||
           kind || sword || getter || described;
}
/* NOLINTEND(*DeadStores,*constant-logical-operand) */
