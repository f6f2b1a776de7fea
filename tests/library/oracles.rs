//! The oracles on cases that can be checked by eye, and at the ends of their ranges.

use crate::support::cells_of;
use floodline::generate::Shape;
use floodline::naive::{self, MAX_POSITIONS, MAX_STEPS, Multiplier};

#[test]
fn grid_oracles_answer_a_small_map() {
    let open = cells_of(&"..#.\n#.##\n##..".parse().unwrap());
    assert_eq!(naive::labels(&open, false), [[1, 1, 0, 2], [0, 1, 0, 0], [0, 0, 3, 3]]);
    assert_eq!(naive::labels(&open, true), [[1, 1, 0, 2], [0, 1, 0, 0], [0, 0, 1, 1]]);
    let distances = naive::distances(&open, &[vec![true]], true);
    assert_eq!(distances.concat().into_iter().flatten().collect::<Vec<_>>(), [0, 1, 1, 2, 3]);
    assert_eq!(naive::fill(&open, 2, 0, true).unwrap(), [[false; 4]; 3]);
}

#[test]
fn naive_fill_survives_its_deepest_recursion_and_refuses_more() {
    let corridor = vec![vec![true; 1 << 20]];
    assert!(naive::fill(&corridor, 0, 0, false).unwrap() == corridor);
    let snake = cells_of(&Shape::SnakeV.grid(100, 100, 0).unwrap());
    assert!(naive::fill(&snake, 0, 0, true).unwrap() == snake);
    let refusal = naive::fill(&[vec![false; (1 << 20) + 1]], 0, 0, false).unwrap_err();
    assert!(refusal.to_string().contains("1048576"));
}

#[test]
fn naive_steps_cover_their_budget_and_refuse_more() {
    assert_eq!(naive::min_steps(5, 17), Ok(4));
    assert_eq!(naive::min_steps(MAX_STEPS, 0), Ok(MAX_STEPS));
    assert!(naive::min_steps(100_000, 0).unwrap_err().to_string().contains("14 moves"));
}

#[test]
fn dijkstra_knows_the_unreachable_and_its_own_limit() {
    let double = [Multiplier { factor: 2, cost: 3 }];
    assert_eq!(naive::min_cost(3, 12, None, None, &double), Ok(Some(6)));
    assert_eq!(naive::min_cost(3, 13, None, None, &double), Ok(None));
    assert_eq!(naive::min_cost(0, 1, None, Some(1), &double), Ok(None));
    assert_eq!(MAX_POSITIONS, 1_048_576);
    assert_eq!(naive::min_cost(0, 1 << 20, Some(1), None, &[]), Ok(Some(1 << 20)));
    assert!(naive::min_cost(0, (1 << 20) + 1, Some(1), None, &[]).is_err());
}

#[test]
fn cleaning_oracles_give_the_answers_of_a_small_example() {
    let cells = |text: &str| crate::support::cells_of(&text.replace('/', "\n").parse().unwrap());
    let mask = cells("#..#./.#.#./...##/###.#");
    assert_eq!(naive::fill_holes(&mask, false), cells("#..#./...#./...##/###.#"));
    assert_eq!(naive::fill_holes(&mask, true), mask);
    assert_eq!(naive::remove_small(&mask, 2, false), cells("#..#./.#.#./...##/#####"));
    assert_eq!(naive::keep_largest(&mask, 1, true), cells("#..##/.#.##/...##/###.#"));
    assert_eq!(naive::keep_largest(&cells(".#.#."), 2, false), cells(".#.##"));
}
