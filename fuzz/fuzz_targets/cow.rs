#![no_main]

use floodline::format::{CowReader, Mode, Pair};
use floodline::{line, naive};
use floodline_fuzz::assert_placed;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    match CowReader::new(data, Mode::Strict).next_pair() {
        Ok(pair) => assert_eq!(
            data,
            pair.map(|Pair { from, to }| format!("{from} {to}\n")).unwrap().as_bytes()
        ),
        Err(error) => assert_placed(&error, data),
    }
    let mut reader = CowReader::new(data, Mode::Lenient);
    while let Ok(Some(Pair { from, to })) =
        reader.next_pair().inspect_err(|error| assert_placed(error, data))
    {
        let steps = line::min_steps(from, to);
        assert_eq!(line::Rule::default().min_cost(from, to), Ok(Some(steps.into())));
        // The slower solvers are asked only what they answer quickly.
        if steps <= 8 {
            assert_eq!(naive::min_steps(from, to), Ok(steps));
        }
        if from.max(to) <= 10_000 {
            assert_eq!(line::min_steps_bfs(from, to), Ok(steps));
        }
    }
});
