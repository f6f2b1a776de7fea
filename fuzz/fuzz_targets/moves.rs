#![no_main]

use floodline::line::{Move, Rule};
use floodline::naive::{self, Multiplier};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rule: Rule = match text.parse() {
        Ok(rule) => rule,
        Err(error) => {
            assert_eq!(error.line(), Some(1));
            return assert!(
                (1..=text.chars().count() as u64 + 1).contains(&error.column().unwrap())
            );
        }
    };
    assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    let mut multipliers = Vec::new();
    for (step, cost) in rule.moves() {
        if let Move::Times(factor) = step {
            multipliers.push(Multiplier { factor, cost });
        }
    }
    for (from, to) in [(0, 29), (3, 40), (9, 2), (u64::MAX >> 3, u64::MAX)] {
        let cost = rule.min_cost(from, to);
        assert_eq!(rule.route(from, to).map(|route| route.map(|route| route.cost())), cost);
        if to < 100 && multipliers.iter().all(|multiplier| multiplier.factor < 100) {
            let expected =
                naive::min_cost(from, to, rule.cost(Move::Up), rule.cost(Move::Down), &multipliers);
            assert_eq!(cost.unwrap(), expected.unwrap());
        }
    }
});
