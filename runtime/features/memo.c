/* Remembers costly value instances, and follows a long chain of them without the stack. */
#include <bytewright/internal/memo.h>
#include <bytewright/reader.h>

/* A chain leaves room for the answers of others, and for what its own links call. */
enum { ANSWERS_AN_INSTANCE = 3, SPARE_DEPTH = 32 };

static bool is_same_question(bw_question a, bw_question b) {
    return a.compute == b.compute && a.owner == b.owner;
}

static void put_first(bw_memo *memo, size_t dropped, struct bw_answer answer) {
    memmove(memo->answers + 1, memo->answers, dropped * sizeof answer);
    memo->answers[0] = answer;
}

static void keep_answer(bw_memo *memo, struct bw_answer answer) {
    size_t at = 0;
    for (size_t alike = 0; at < memo->count && at < BW_MEMO_SIZE - 1; at++)
        if (memo->answers[at].question.compute == answer.question.compute &&
            ++alike == ANSWERS_AN_INSTANCE)
            break;
    memo->count += at == memo->count;
    put_first(memo, at, answer);
}

/* On success the answer is the memo's first. */
static bool ask(bw_context *c, bw_memo *memo, bw_question question) {
    for (size_t i = 0; i < memo->count; i++)
        if (is_same_question(memo->answers[i].question, question)) {
            put_first(memo, i, memo->answers[i]);
            return true;
        }
    union {
        uint64_t whole;
        double real;
        bool truth;
    } result = {0};
    if (!question.compute(question.owner, &result, c))
        return false;
    keep_answer(memo, (struct bw_answer){question, result.whole, c->absent});
    return true;
}

/* Answers the deepest question first. A chain that comes back to its landmark is a loop. */
static bool ask_in_stages(bw_context *c, bw_memo *memo, bw_question question) {
    bw_list waiting = {0};
    bw_question landmark = question;
    for (;;) {
        memo->too_deep.compute = NULL;
        bw_question *stack = waiting.items;
        if (ask(c, memo, question)) {
            if (waiting.count == 0)
                return true;
            question = stack[--waiting.count];
            landmark = question;
            continue;
        }
        if (!memo->too_deep.compute || is_same_question(memo->too_deep, landmark) ||
            (waiting.count == waiting.capacity && !bw_grow(c, &waiting, sizeof question)))
            return false;
        ((bw_question *)waiting.items)[waiting.count++] = question;
        question = memo->too_deep;
        if ((waiting.count & (waiting.count - 1)) == 0)
            landmark = question;
    }
}

bool bw_recall(bw_context *c, bw_computer *compute, void *owner, void *result, size_t size) {
    const bw_question question = {compute, owner};
    bw_memo brief, *memo = c->memo ? c->memo : c->writing ? NULL : c->arena->memo;
    /* Most calls from outside ask only once, and should leave nothing in the arena. */
    if (!memo && c->has_recalled && (c->memo = memo = bw_alloc_zeroed(c, sizeof *memo)) == NULL)
        return false;
    if (!memo)
        c->memo = memo = memset(&brief, 0, sizeof brief);
    c->has_recalled = true;
    bool answered = false;
    if (!memo->busy) {
        memo->busy = true;
        answered = ask_in_stages(c, memo, question);
        memo->busy = false;
    } else if (c->depth < BW_MAX_DEPTH - SPARE_DEPTH ||
               (memo->count > 0 && is_same_question(memo->answers[0].question, question))) {
        answered = ask(c, memo, question);
    } else {
        memo->too_deep = question;
        (void)bw_fail(c, BW_ERROR_LIMIT, "nests deeper than the limit of %d", BW_MAX_DEPTH);
    }
    if (answered) {
        memcpy(result, &memo->answers[0].result, size);
        c->absent = memo->answers[0].absent;
    }
    if (memo == &brief)
        c->memo = NULL;
    return answered;
}
