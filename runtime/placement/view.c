/* Positioned instances that stay where they are. Their bytes belong to the field or gap that
 * covers them, so an edit is a patch over what that field writes. */
#include "stream.h"

#include "../core/error.h"

bool bw_view_is_current(const bw_view *view) {
    return view->io && (view->edited || view->version == view->io->kept->version);
}

bool bw_view_seek(bw_context *c, bw_view *view, bw_io *io, int64_t position, bw_seek *saved) {
    if (view->reading)
        return bw_fail(c, BW_ERROR_EXPRESSION, "needs its own value while it is being read");
    if ((uint64_t)position > io->size) {
        (void)bw_fail(c, BW_ERROR_TRUNCATED, "starts at %lld, outside its stream of %llu bytes",
                      (long long)position, (unsigned long long)io->size);
        bw_locate(c, bw_offset(io, io->size));
        return false;
    }
    *saved = (bw_seek){*io, io->kept->out, (size_t)position};
    io->position = (size_t)position;
    *view = (bw_view){.reading = true};
    io->bits_left = 0;
    io->kept->out = NULL;
    io->kept->seeking++;
    return true;
}

bool bw_view_return(bw_context *c, bw_view *view, bw_io *io, const bw_seek *saved, bool succeeded) {
    succeeded =
        succeeded && (bw_cover_bytes(c, io->position - saved->position) || bw_failed(c, io, NULL));
    *view = (bw_view){.io = succeeded ? io : NULL,
                      .position = saved->position,
                      .stream_size = io->size,
                      .version = io->kept->version,
                      .source = {io->data + saved->position, io->position - saved->position}};
    *io = saved->cursor;
    io->kept->out = saved->out;
    io->kept->seeking--;
    return succeeded;
}

bool bw_view_check(bw_writer *w, const bw_io *io, int64_t position) {
    if (!io || !io->kept || (uint64_t)position <= io->kept->stable || io->kept->stable == SIZE_MAX)
        return true;
    w->edits++;
    return bw_doubt(w, "points past data that changed size; mark it `-bw-movable`, or give its "
                       "offset a `-bw-write`");
}

bool bw_view_open(bw_writer *w, bw_view *view, bw_trial *trial) {
    bw_kept *kept = view->io->kept;
    *trial = (bw_trial){.open = kept->out,
                        .start = w->size,
                        .edits = w->edits,
                        .changed = w->changed,
                        .doubted = w->doubted,
                        .final = w->final};
    bw_open(w, &trial->out);
    /* Positions inside the view go on from its own; the subtraction may wrap, and wraps back. */
    trial->out.start -= view->position;
    trial->out.io = view->io;
    kept->seeking++;
    if (kept->writer)
        kept->out = &trial->out;
    /* A view that nobody edited may be out of date, and then its doubts mean nothing. */
    w->final = w->final && view->edited;
    return bw_enter(&w->context);
}

static bw_patch *patch_of(const bw_view *view) {
    bw_patch *patch = view->io->kept->patches;
    while (patch && patch->bytes != view->patch)
        patch = patch->next;
    return patch;
}

static bool record(bw_writer *w, bw_view *view, bw_bytes written) {
    const bool differs = !bw_same(written, view->source);
    if (view->patch ? bw_same(written, (bw_bytes){view->patch, written.size}) : !differs)
        return true;
    bw_patch *patch = view->patch ? patch_of(view) : NULL;
    if (!patch) {
        bw_kept *kept = view->io->kept;
        patch = bw_alloc(&w->context, sizeof *patch + written.size);
        if (!patch)
            return false;
        *patch = (bw_patch){kept->patches, view->position, view->source};
        kept->patches = patch;
    }
    view->patch = memcpy(patch->bytes, written.data, written.size);
    w->changed = true;
    return true;
}

bool bw_view_close(bw_writer *w, bw_view *view, bw_trial *trial) {
    const bw_bytes written = bw_written(w, trial->start);
    bw_kept *kept = view->io->kept;
    (void)bw_leave(&w->context, true);
    w->out = trial->out.outer;
    w->size = trial->start;
    w->final = trial->final;
    kept->out = trial->open;
    kept->seeking--;
    view->edited = view->patch || w->edits != trial->edits || !bw_same(written, view->source);
    if (!view->edited) {
        w->changed = trial->changed;
        w->doubted = trial->doubted;
        return true;
    }
    w->edits++;
    if (written.size != view->source.size)
        return bw_doubt(w,
                        "would take %llu bytes in place of %llu; only `-bw-movable` data can "
                        "change size",
                        (unsigned long long)written.size, (unsigned long long)view->source.size);
    return record(w, view, written);
}

bool bw_view_stayed(bw_writer *w, const bw_view *view, int64_t position) {
    return !view->patch || (uint64_t)position == view->position ||
           bw_doubt(w, "is edited, and its position changes too; mark it `-bw-movable`");
}

bool bw_view_undisturbed(bw_writer *w, const bw_view *view) {
    return !view->patch || view->stream_size == view->io->size ||
           bw_doubt(w, "is edited, and its stream changes size too; mark it `-bw-movable`");
}
