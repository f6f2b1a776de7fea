//! Wrong solutions, each a right one with one learner's mistake, and what `check` must find.

use crate::run::Folder;
use serde_json::Value;

const COW: &str = include_str!("../solutions/cow.c");
const TILES: &str = include_str!("../solutions/tiles.c");

fn check(problem: &str, source: &str) -> Value {
    let folder = Folder::new();
    folder.write("mine.c", source);
    folder.shell("cc -O1 -w mine.c").answer();
    folder.run(&format!("check {problem} --json --time-limit 2 -- ./a.out"), "").json()
}

#[test]
fn right_solutions_are_not_accused() {
    for (problem, source) in [("cow", COW), ("tiles", TILES)] {
        let report = check(problem, source);
        assert!(report["verdict"] == "AC" && report["passed"].as_u64() > Some(100), "{report}");
    }
}

#[test]
fn a_search_that_stops_at_the_judges_limit_is_right_too() {
    assert_eq!(check("cow", &COW.replace("200000", "100000"))["verdict"], "AC");
}

/// `name: problem, right text => wrong text, verdict, input`. A `/` in the input ends a line.
macro_rules! wrong_solutions {
    ($($name:ident: $source:ident, $right:expr => $wrong:expr, $verdict:expr, $input:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!($source.matches($right).count(), 1);
            let report = check(&stringify!($source).to_lowercase(), &$source.replace($right, $wrong));
            assert_eq!((&report["verdict"], &report["input"]), (&$verdict.into(), &$input.replace('/', "\n").into()));
        }
    )*};
}

wrong_solutions! {
    swaps_n_and_k: COW, "&n, &k" => "&k, &n", "WA", "0 4/";
    never_visits_zero: COW, "y < 0" => "y <= 0", "WA", "1 0/";
    never_passes_k: COW, "y > TOP" => "y > (n > k ? n : k)", "WA", "4 7/";
    never_steps_below_the_start: COW, "y < 0" => "y < (n < k ? n : k)", "WA", "5 8/";
    leaves_out_the_largest_k: COW, "y > TOP" => "y >= 100000", "WA", "0 99999/";
    counts_steps_in_a_char: COW, "printf(\"%d\\n\", steps[k])" => "printf(\"%d\\n\", (signed char)steps[k])", "WA", "128 0/";
    counts_steps_in_a_short: COW, "printf(\"%d\\n\", steps[k])" => "printf(\"%d\\n\", (short)steps[k])", "WA", "32768 0/";
    prints_a_prompt: COW, "int n, k," => "printf(\"N K? \"); int n, k,", "WA", "0 0/";
    returns_the_answer_from_main: COW, "return 0;" => "return steps[k];", "RE", "0 1/";
    forgets_to_pop_the_queue: COW, "queue[head++]" => "queue[head]", "TLE", "0 2/";

    swaps_width_and_height: TILES, "&w, &h" => "&h, &w", "WA", "2 1/.@/0 0/";
    does_not_count_the_start: TILES, "count = 0;" => "count = -1;", "WA", "1 1/@/0 0/";
    keeps_marks_between_rooms: TILES, "memset(seen, 0, sizeof seen);" => "", "WA", "1 1/@/1 1/@/0 0/";
    stops_after_one_room: TILES, "while (scanf" => "if (scanf", "WA", "1 1/@/1 1/@/0 0/";
    never_steps_up: TILES, "fill(x, y - 1);" => "", "WA", "1 2/./@/0 0/";
    steps_diagonally: TILES, "fill(x, y + 1);" => "fill(x, y + 1); fill(x + 1, y + 1);", "WA", "2 2/@#/#./0 0/";
    wraps_a_negative_index: TILES, "fill(x - 1, y);" => "fill(x ? x - 1 : w - 1, y);", "WA", "3 1/@#./0 0/";
    sees_the_previous_rooms_rows: TILES, "y >= h) return;" => "!room[y][x]) return;", "WA", "1 2/@/./1 1/@/0 0/";
    is_one_column_short: TILES, "x >= w" => "x >= w || x >= 19", "WA", "20 1/@.................../0 0/";
    prints_the_closing_line_too: TILES, " && w > 0" => "", "WA", "1 1/@/0 0/";
}
