/* Positioned instances that stay where they are. Their bytes belong to the field or gap that
 * covers them, so an edit is a patch over what that field writes. */
#include "holes.h"
#include "patch.h"

#include "../core/error.h"

bool bw_view_is_current(const bw_view *view) {
    return view->claimed ||
           (view->io && (view->edited || view->version == view->io->kept->version));
}

bool bw_view_seek(bw_context *c, bw_view *view, bw_io *io, int64_t position, bool empty,
                  bw_seek *saved) {
    if (view->reading)
        return bw_fail(c, BW_ERROR_EXPRESSION, "needs its own value while it is being read");
    if ((uint64_t)position > io->size && !empty) {
        (void)bw_fail(c, BW_ERROR_TRUNCATED, "starts at %lld, outside its stream of %llu bytes",
                      (long long)position, (unsigned long long)io->size);
        bw_locate(c, bw_offset(io, io->size));
        return false;
    }
    if (c->writing && !bw_remember(c, view, sizeof *view))
        return false;
    *saved = (bw_seek){*io, io->kept->out, (size_t)position};
    io->position = empty ? io->size : (size_t)position;
    *view = (bw_view){.extent = view->extent, .reading = true};
    io->bits_left = 0;
    io->kept->out = NULL;
    io->kept->seeking++;
    return true;
}

bool bw_view_return(bw_context *c, bw_view *view, bw_io *io, const bw_seek *saved, bool succeeded) {
    const size_t start = saved->position < io->size ? saved->position : io->size;
    succeeded = succeeded && (bw_cover_bytes(c, io->position - start) || bw_failed(c, io, NULL));
    *view = (bw_view){.io = succeeded ? io : NULL,
                      .position = saved->position,
                      .stream_size = io->size,
                      .stated = view->stated,
                      .shape = view->shape,
                      .extent = view->extent,
                      .stretched = view->stretched,
                      .version = io->kept->version,
                      .source = {io->data + start, io->position - start}};
    *io = saved->cursor;
    io->kept->out = saved->out;
    io->kept->seeking--;
    return succeeded;
}

bool bw_view_check(bw_writer *w, const bw_view_rule *rule, const bw_io *io, int64_t position) {
    if (!io || !io->kept)
        return true;
    const bw_shift *shift = &io->kept->shift;
    const uint64_t at = (uint64_t)position;
    if ((shift->after == SIZE_MAX || at <= shift->after) && (at <= shift->from || at >= shift->to))
        return true;
    w->edits++;
    return bw_doubt(w, "points past data that changed size; %s",
                    rule->can_move ? "mark it `-bw-movable`, or give its offset a `-bw-write`"
                                   : "keep the size of what lies before it");
}

static bool is_in_loop(const bw_trial *trial) {
    for (const bw_trial *outer = trial->outer; outer; outer = outer->outer)
        if (outer->looped || (outer->rule == trial->rule && outer->view->io == trial->view->io &&
                              outer->view->position == trial->view->position))
            return true;
    return false;
}

bool bw_view_open(bw_writer *w, bw_view *view, const bw_view_rule *rule, bw_trial *trial) {
    bw_kept *kept = view->io->kept;
    *trial = (bw_trial){.outer = w->trial,
                        .view = view,
                        .rule = rule,
                        .open = kept->out,
                        .start = w->size,
                        .edits = w->edits,
                        .changes = w->changes,
                        .changed = w->changed,
                        .doubted = w->doubted,
                        .final = w->final};
    trial->looped = is_in_loop(trial);
    w->trial = trial;
    w->doubted = false;
    w->out->fenced++;
    bw_open(w, &trial->out);
    /* Positions inside the view go on from its own; the subtraction may wrap, and wraps back. */
    trial->out.start -= view->position;
    trial->out.io = view->io;
    if (kept->writer)
        kept->out = &trial->out;
    /* A view that nobody edited may be out of date, and then its doubts mean nothing. In one that
     * does not fit, they would advise a larger size, which the room does not have. */
    w->final = w->final && view->edited && !(view->misfit && rule->sized_by_data);
    return bw_enter(&w->context);
}

bool bw_view_put_framed(bw_writer *w, bw_bytes value, bw_bytes tail, const bw_framing *framing) {
    const size_t start = w->size, room = w->trial->view->source.size;
    if (!bw_put(w, value) || !bw_put_tail(w, start, (int64_t)room, tail, framing))
        return false;
    const bw_bytes least = {w->data + start, value.size + tail.size};
    if (least.size < room && bw_value_size(least, framing) == value.size)
        w->size = start + least.size;
    return true;
}

/* What follows a view in its stream is not its own, be it a terminator or the end. */
static bool close_out(bw_writer *w, bw_trial *trial) {
    const bw_view *view = trial->view;
    bw_out *out = &trial->out;
    if (trial->rule->shrinks)
        out->sealed = SIZE_MAX;
    if (out->awaited_at == w->size)
        out->awaited = NULL;
    if (out->sealed != SIZE_MAX && view->stream_size != view->io->size && !trial->rule->resizes &&
        !bw_doubt(
            w,
            "is edited, and the stream that it reads to the end changes size; " BW_ONE_AT_A_TIME))
        return false;
    return bw_close(w);
}

static bool update(bw_writer *w, bw_view *view, bw_view now) {
    if (now.edited == view->edited && now.misfit == view->misfit &&
        now.patch.data == view->patch.data)
        return true;
    if (!bw_remember(&w->context, view, sizeof *view))
        return false;
    *view = now;
    return true;
}

/* Has a view read again. A seq may have used its old value, if the edit came before this write. */
static bool expire(bw_writer *w, bw_view *view) {
    if (!w->repeating)
        bw_changed(w, view);
    if (!bw_remember(&w->context, &view->version, sizeof view->version))
        return false;
    view->version = view->io->kept->version - 1;
    return true;
}

static bool refuse_size(bw_writer *w, const bw_trial *trial) {
    return bw_doubt(w, "would take %llu bytes in place of %llu; %s",
                    (unsigned long long)trial->size, (unsigned long long)trial->view->source.size,
                    trial->rule->can_move ? "only `-bw-movable` data can change size"
                                          : "keep its size");
}

bool bw_view_close(bw_writer *w, bw_trial *trial) {
    const bw_view_rule *rule = trial->rule;
    bw_view *view = trial->view, now = *view;
    const size_t room = view->source.size;
    const bool differs = !view->claimed && !bw_same(bw_written(w, trial->start), view->source);
    trial->size = w->size - trial->start;
    const bool pads = rule->shrinks && !rule->resizes && (!view->claimed || view->given);
    if (!close_out(w, trial) ||
        (pads && trial->size < room && !bw_put(w, (bw_bytes){NULL, room - trial->size})))
        return false;
    const bw_bytes written = bw_written(w, trial->start);
    (void)bw_leave(&w->context, true);
    w->trial = trial->outer;
    w->out->fenced--;
    w->size = trial->start;
    w->final = trial->final;
    view->io->kept->out = trial->open;
    if (view->claimed) {
        w->doubted |= trial->doubted;
        return bw_collect_fill(w, view, rule, written);
    }

    now.edited = view->patch.data || differs || w->edits != trial->edits;
    now.misfit = written.size != room && !rule->resizes;
    w->edits += now.edited;
    const bool is_outdated = w->doubted && !now.edited;
    w->doubted = trial->doubted || (w->doubted && now.edited);
    if (!now.edited) {
        w->changes = trial->changes;
        w->changed = trial->changed;
    }
    if (now.misfit)
        return update(w, view, now) && refuse_size(w, trial);
    if (w->patched && !trial->looped && !bw_check_neighbours(w, view, rule, written))
        return false;
    if (view->patch.data ? !bw_same(written, view->patch) : differs) {
        uint8_t *copy = bw_alloc(&w->context, written.size + 1); /* its address tells it apart */
        if (!copy)
            return false;
        now.patch = (bw_bytes){memcpy(copy, written.data, written.size), written.size};
    }
    return update(w, view, now) && (!is_outdated || expire(w, view)) &&
           (!view->patch.data || trial->strayed || bw_collect_patch(w, view, rule));
}

bool bw_view_settle(bw_writer *w, bw_view *view, const bw_governor *governor, void *member,
                    int64_t stated, int64_t actual) {
    if (!view->edited)
        return stated == view->stated || expire(w, view);
    /* An early pass may have shortened it, so its room is what counts. A list has none. */
    if (view->given && stated != actual && (uint64_t)actual > view->source.size)
        return bw_doubt(w, "takes %lld %s, but `%s` gives %lld; keep both as they were",
                        (long long)actual, governor->unit, governor->id, (long long)stated);
    if (stated != actual && stated != view->stated)
        return bw_doubt(w, "takes %lld %s, but `%s` is set to give %lld; leave that to the writer",
                        (long long)actual, governor->unit, governor->id, (long long)stated);
    const bool doubted = w->doubted;
    w->doubted = false;
    const bool goes_on = stated == actual || bw_settle(w, governor, member, stated, actual);
    const bool settled = goes_on && !w->doubted;
    w->doubted |= doubted;
    return settled && view->stated != actual ? bw_correct(w, &view->stated, &actual, sizeof actual)
                                             : goes_on;
}

bool bw_view_stayed(bw_writer *w, bool present, const bw_io *io, int64_t position) {
    bw_trial *trial = w->trial;
    const bw_view *view = trial->view;
    if (!present)
        return bw_doubt(w, "is edited, and its `if` no longer holds; " BW_ONE_AT_A_TIME);
    trial->strayed = io != view->io;
    if (trial->strayed)
        return bw_doubt(
            w, "is edited, and lies in another stream than it was read from; " BW_ONE_AT_A_TIME);
    if (position == BW_NO_VALUE ? view->stream_size == io->size
                                : (uint64_t)position == view->position)
        return true;
    return bw_doubt(w, "is edited, and its position changes too; %s",
                    trial->rule->can_move ? "mark it `-bw-movable`" : BW_ONE_AT_A_TIME);
}
