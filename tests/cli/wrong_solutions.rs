//! Wrong solutions, each a right one with one learner's mistake, and what `check` must find. Those
//! that take seconds, for thousands of runs, wait for `cargo test --test cli -- --ignored`.

use crate::run::Folder;
use serde_json::Value;

macro_rules! source {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../solutions/", $name, ".c"))),*) };
}

const TILES: &str = source!("tiles");
const COW: &str = source!("search", "cow");
const HDU2717: &str = source!("search", "hdu2717");
const P1588: &str = source!("search", "p1588");
const BOJ13549: &str = source!("boj13549");
const BOJ13913: &str = source!("search", "boj13913");
const CF520B: &str = source!("cf520b");

const STATE: &str = "State is left";

fn check(problem: &str, source: &str) -> Value {
    let folder = Folder::new();
    folder.write("mine.c", source);
    folder.shell("cc -O1 -w mine.c").answer();
    folder.run(&format!("check {problem} --json --time-limit 2 -- ./a.out"), "").json()
}

#[track_caller]
fn assert_cause(report: &Value, words: Option<&str>) {
    let cause = report["cause"].as_str();
    assert!(
        words.map_or(report["cause"].is_null(), |words| cause
            .is_some_and(|cause| cause.contains(words))),
        "{cause:?}"
    );
}

/// `name: problem, text => other text`, which leaves it right.
macro_rules! right_solutions {
    ($($(#[$slow:meta])? $name:ident: $source:ident $(, $old:expr => $new:expr)?;)*) => {$(
        #[test]
        $(#[$slow])?
        fn $name() {
            $(assert_eq!($source.matches($old).count(), 1);)?
            let report = check(&stringify!($source).to_lowercase(), &$source$(.replace($old, $new))?);
            assert!(report["verdict"] == "AC" && report["passed"].as_u64() > Some(100), "{report}");
        }
    )*};
}

right_solutions! {
    right_tiles: TILES;
    right_cow: COW;
    #[ignore] right_cow_that_stops_at_the_limit: COW, "200000" => "100000";
    #[ignore] right_hdu2717: HDU2717;
    #[ignore] right_p1588_that_never_visits_zero: P1588, "y < 0" => "y <= 0";
    #[ignore] right_boj13549: BOJ13549;
    #[ignore] right_boj13913: BOJ13913;
    #[ignore] right_boj13913_by_other_routes: BOJ13913, "{x - 1, x + 1, 2 * x}" => "{2 * x, x + 1, x - 1}";
    right_cf520b: CF520B;
}

/// `name: problem, right text => wrong text, verdict, input`, and words of the cause if one is named. A
/// `/` in the input ends a line.
macro_rules! wrong_solutions {
    ($($(#[$slow:meta])? $name:ident: $source:ident, $right:expr => $wrong:expr, $verdict:expr, $input:expr $(, $cause:expr)?;)*) => {$(
        #[test]
        $(#[$slow])?
        fn $name() {
            assert_eq!($source.matches($right).count(), 1);
            let report = check(&stringify!($source).to_lowercase(), &$source.replace($right, $wrong));
            assert_eq!((&report["verdict"], &report["input"]), (&$verdict.into(), &$input.replace('/', "\n").into()));
            assert_cause(&report, None$(.or(Some($cause)))?);
        }
    )*};
}

wrong_solutions! {
    swaps_n_and_k: COW, "&n, &k" => "&k, &n", "WA", "0 4/";
    never_visits_zero: COW, "y < 0" => "y <= 0", "WA", "1 0/";
    never_passes_k: COW, "y > TOP" => "y > (n > k ? n : k)", "WA", "4 7/", "goes past 7";
    never_steps_below_the_start: COW, "y < 0" => "y < (n < k ? n : k)", "WA", "5 8/";
    #[ignore] leaves_out_the_largest_k: COW, "y > TOP" => "y >= 100000", "WA", "0 99999/", "goes past 99999";
    #[ignore] counts_steps_in_a_char: COW, "return steps[k]" => "return (signed char)steps[k]", "WA", "128 0/";
    #[ignore] counts_steps_in_a_short: COW, "return steps[k]" => "return (short)steps[k]", "WA", "32768 0/";
    prints_a_prompt: COW, "int n, k;" => "printf(\"N K? \"); int n, k;", "WA", "0 0/";
    returns_the_answer_from_main: COW, "return 0;" => "return steps[k];", "RE", "0 1/", "follows the printing";
    #[ignore] forgets_to_pop_the_queue: COW, "queue[head++]" => "queue[head]", "TLE", "0 2/";

    #[ignore] reads_one_pair: HDU2717, "while (scanf" => "if (scanf", "WA", "0 0/0 0/";
    #[ignore] keeps_marks_between_pairs: HDU2717, "memset(seen, 0, sizeof seen);" => "", "WA", "0 0/1 0/", STATE;
    #[ignore] keeps_the_queue_between_pairs: HDU2717, "head = tail = 0;" => "", "WA", "1 0/1 0/", STATE;
    #[ignore] keeps_the_starts_steps: HDU2717, "steps[n] = 0;" => "", "WA", "1 0/0 0/", STATE;
    stops_at_two_zeros: HDU2717, "== 2)" => "== 2 && n + k)", "WA", "0 0/";
    #[ignore] takes_the_end_of_input_for_true: HDU2717, " == 2) printf(\"%d\\n\", search(n, k))" => ") printf(\"%d\\n\", n == k ? 0 : search(n, k))", "OLE", "0 0/";

    reads_no_count: P1588, "if (scanf(\"%d\", &count) != 1) return 1;" => "count = 1;", "WA", "1/1 2/";
    #[ignore] keeps_marks_between_counted_pairs: P1588, "memset(seen, 0, sizeof seen);" => "", "WA", "2/1 1/2 1/", STATE;
    #[ignore] answers_nine_pairs_at_most: P1588, "i < count; i++) printf" => "i < count && i < 9; i++) printf", "WA", "10/1 1/1 1/1 1/1 1/1 1/1 1/1 1/1 1/1 1/1 1/";

    keeps_the_first_cost_that_it_finds: BOJ13549, "cost[y] <= total" => "cost[y] <= TOP", "WA", "0 2/";
    charges_for_doubling: BOJ13549, "offer(2 * x, cost[x], 1)" => "offer(2 * x, cost[x] + 1, 0)", "WA", "0 2/";
    #[ignore] never_doubles_past_the_half: BOJ13549, "offer(2 * x," => "if (2 * x < TOP) offer(2 * x,", "WA", "0 99999/", "cut off too soon";

    prints_the_route_backward: BOJ13913, "route[length - 1 - i]" => "route[i]", "WA", "0 1/";
    leaves_out_the_start: BOJ13913, "route[length++] = n;" => "", "WA", "0 0/";
    takes_zero_for_no_position: BOJ13913, "x != n;" => "x != n && x;", "WA", "1 0/";
    #[ignore] keeps_positions_in_a_short: BOJ13913, "route[length++] = x;" => "route[length++] = (short)x;", "WA", "0 32767/";

    steps_up_too: CF520B, "m + 1 : m / 2" => "m - 1 : m / 2", "WA", "1 3/";
    forgets_to_walk_down: CF520B, "moves + n - m" => "moves", "WA", "2 1/";
    halves_an_odd_number_in_one_move: CF520B, "m % 2 ? m + 1 : m / 2" => "(m + 1) / 2", "WA", "1 3/";

    swaps_width_and_height: TILES, "&w, &h" => "&h, &w", "WA", "2 1/.@/0 0/";
    does_not_count_the_start: TILES, "count = 0;" => "count = -1;", "WA", "1 1/@/0 0/";
    keeps_marks_between_rooms: TILES, "memset(seen, 0, sizeof seen);" => "", "WA", "1 1/@/1 1/@/0 0/", STATE;
    stops_after_one_room: TILES, "while (scanf" => "if (scanf", "WA", "1 1/@/1 1/@/0 0/";
    never_steps_up: TILES, "fill(x, y - 1);" => "", "WA", "1 2/./@/0 0/";
    steps_diagonally: TILES, "fill(x, y + 1);" => "fill(x, y + 1); fill(x + 1, y + 1);", "WA", "2 2/@#/#./0 0/";
    wraps_a_negative_index: TILES, "fill(x - 1, y);" => "fill(x ? x - 1 : w - 1, y);", "WA", "3 1/@#./0 0/";
    sees_the_previous_rooms_rows: TILES, "y >= h) return;" => "!room[y][x]) return;", "WA", "1 2/@/./1 1/@/0 0/", STATE;
    is_one_column_short: TILES, "x >= w" => "x >= w || x >= 19", "WA", "20 1/@.................../0 0/";
    ends_no_line: TILES, "%d\\n" => "%d", "WA", "1 1/@/1 1/@/0 0/";
    counts_the_start_twice: TILES, "count = 0;" => "count = 1;", "WA", "1 1/@/0 0/", "counted twice";
    marks_no_tile: TILES, "seen[y][x] = 1;" => "", "MLE", "2 1/@./0 0/", "not marked";
    prints_the_closing_line_too: TILES, " && w > 0" => "", "WA", "1 1/@/0 0/";
}

/// Only several large pairs show these, and how far they shrink depends on the time.
#[test]
#[ignore = "takes seconds"]
fn clears_bytes_and_not_ints_or_never_rewinds_the_queue() {
    let longer_queue = HDU2717.replace("queue[TOP + 1]", "queue[3 * TOP]");
    for source in [
        HDU2717.replace("sizeof seen", "TOP"),
        longer_queue.replace("head = tail = 0;", "head = tail; if (tail > 2 * TOP) return 0;"),
    ] {
        let report = check("hdu2717", &source);
        assert_eq!(report["verdict"], "WA");
        assert!(report["input"].as_str().unwrap().lines().count() > 1);
        assert_cause(&report, Some(STATE));
    }
}

/// Where it first runs out of time depends on the machine.
#[test]
#[ignore = "takes seconds"]
fn tries_every_sequence_of_moves() {
    let search = "int go(int x, int k, int left) { return left ? go(x + 1, k, left - 1) || go(2 * x % 999983, k, left - 1) || (x && go(x - 1, k, left - 1)) : x == k; }
                  int search(int n, int k) { int moves = 0; while (!go(n, k, moves)) moves++; return moves; }";
    let report = check("cow", &format!("#include <stdio.h>\n{search}\n{}", source!("cow")));
    assert_eq!(report["verdict"], "TLE");
    assert_cause(&report, Some("not marked"));
}
