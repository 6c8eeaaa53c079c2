# `make bench UPDATE=1` gives the page's own rows and columns new figures.
PLAIN_ONLY=1

# refresh PEER: a page that names PEER, after a run that measured two races.
refresh() {
    PYTHONPATH=$ROOT/bench/driver python3 -B - "$1" <<'END'
import sys
from main import refreshed
from report import Race, race_table

table = race_table([Race("Read", "small", 1, "hand", 3, 1), Race("Write", "small", 2, "hand", 1, 1)])
page = f"Text\n<!-- binary -->\n| Work | Peer | Ratio |\n|-|-|-|\n| Write | {sys.argv[1]} | 9× |\n<!-- end -->"
print(refreshed(page, {"binary": [table]}))
END
}

test_the_page_keeps_its_choice_of_figures() {
    run 0 refresh hand
    expect_equal "$out" 'Text
<!-- binary -->
| Work  | Peer | Ratio |
| ----- | ---- | ----: |
| Write | hand | 0.50× |
<!-- end -->'
}

test_a_row_that_was_not_measured_is_named() {
    run 1 refresh absent
    expect_in "$err" "this run lacks: 'Write, absent'"
}
