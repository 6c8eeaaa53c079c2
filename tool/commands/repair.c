/* bytewright repair: gives declared checksums the values that the data calls for. */
#include "saving.h"

static void repair_one(void *edits, const bw_breach *wrong) {
    bw_repair_checksum(wrong, edits);
}

static outcome run(const invocation *call) {
    document file;
    bw_edits edits = {0};
    outcome result = document_load(&file, call, call->arguments[0]);
    if (result == OUTCOME_OK) {
        (void)bw_wrong_checksums(file.format->root, document_tree(&file), true, repair_one, &edits);
        result = document_save(&file, call, &edits);
    }
    if (result == OUTCOME_OK)
        fprintf(summary_stream(call->out), "%zu %s corrected\n", edits.changed,
                edits.changed == 1 ? "checksum" : "checksums");
    document_close(&file);
    return result;
}

const command repair_command = {
    .name = "repair",
    .usage = "FILE (-o OUT | --in-place)",
    .summary = "Correct the checksums that a schema declares",
    .details =
        "It takes the data to be right, and the checksums to be wrong. It cannot undo damage.\n",
    .options = (const command_option[]){SAVE_OPTIONS("FILE"), {0}},
    .min_arguments = 1,
    .max_arguments = 1,
    .edited_file = first_argument,
    .minds_checksums = true,
    .run = run,
};
