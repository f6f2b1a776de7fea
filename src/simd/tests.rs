//! Each operation of [`Vector`] against a plain loop, at every level.

use super::{Kernel, Rows, Simd, Vector, dispatch};
use oorandom::Rand32;
use std::array::from_fn;

/// No bit, every bit, each bit alone and each alone clear, and noise of three densities.
fn samples() -> Vec<Rows> {
    let alone = |bit: usize| from_fn(|y| u16::from(y == bit / 16) << (bit % 16));
    let mut samples = vec![[0; 16], [u16::MAX; 16]];
    samples.extend((0..256).map(alone).flat_map(|rows: Rows| [rows, rows.map(|row| !row)]));
    let mut random = Rand32::new(1979);
    for _ in 0..100 {
        let [a, b]: [Rows; 2] = from_fn(|_| from_fn(|_| random.rand_u32() as u16));
        samples.extend([a, from_fn(|y| a[y] & b[y]), from_fn(|y| a[y] | b[y])]);
    }
    samples
}

fn check_one<V: Vector>(rows: Rows) {
    let vector = V::load(&rows);
    let row = |y: usize| rows.get(y).copied().unwrap_or(0);
    assert_eq!((vector.store(), vector.any()), (rows, rows != [0; 16]));
    for columns in 0..16 {
        assert_eq!(vector.east(columns).store(), rows.map(|row| row << columns));
        assert_eq!(vector.west(columns).store(), rows.map(|row| row >> columns));
    }
    for count in [1, 2, 15] {
        assert_eq!(vector.south(count).store(), from_fn(|y| row(y.wrapping_sub(count))));
        assert_eq!(vector.north(count).store(), from_fn(|y| row(y + count)));
    }
    assert_eq!(vector.halves_south().store(), from_fn(|y| if y % 8 == 0 { 0 } else { row(y - 1) }));
    assert_eq!(vector.halves_north().store(), from_fn(|y| if y % 8 == 7 { 0 } else { row(y + 1) }));
    assert_eq!(wide(vector.wide_west().store()), wide(rows).map(|row| row >> 1));

    let mut moments = [0; 3];
    for (x, y) in (0..256).map(|bit| (bit % 16, bit / 16)).filter(|&(x, y)| rows[y] >> x & 1 == 1) {
        moments = [moments[0] + 1, moments[1] + x as u64, moments[2] + y as u64];
    }
    assert_eq!((vector.moments(), vector.count()), (moments, moments[0]));

    for bits in rows {
        assert_eq!(V::unpack(bits).store(), from_fn(|x| (bits >> x & 1) * u16::MAX));
    }
    let bytes: [u8; 32] = bytemuck::cast(rows);
    for value in bytes {
        let equal = (0..32).filter(|&index| bytes[index] == value);
        assert_eq!(V::find(&bytes, value), equal.map(|index| 1 << index).sum());
    }
}

fn check_two<V: Vector>(left: Rows, right: Rows) {
    let a = V::load(&left);
    let b = V::load(&right);
    let by_rows = |join: fn(u16, u16) -> u16| -> Rows { from_fn(|y| join(left[y], right[y])) };
    assert_eq!((a & b).store(), by_rows(|a, b| a & b));
    assert_eq!((a | b).store(), by_rows(|a, b| a | b));
    assert_eq!((a ^ b).store(), by_rows(|a, b| a ^ b));
    assert_eq!(a.without(b).store(), by_rows(|a, b| a & !b));
    assert_eq!(a.add(b).store(), by_rows(u16::wrapping_add));
    assert_eq!(a.meets(b), by_rows(|a, b| a & b) != [0; 16]);
    assert_eq!(
        wide(a.wide_add(b).store()),
        from_fn(|y| wide(left)[y].wrapping_add(wide(right)[y]))
    );

    let both = [left, right].concat();
    let dealt: [Rows; 2] = from_fn(|parity| from_fn(|y| both[2 * y + parity]));
    assert_eq!(V::deal([a, b]).map(V::store), dealt);
    assert_eq!(V::gather(dealt.each_ref().map(V::load)).map(V::store), [left, right]);

    let numbers = wide(left);
    let picks = wide(right).map(|pick| pick % 8);
    assert_eq!(V::pick(&numbers, &picks), picks.map(|pick| numbers[pick as usize]));
}

fn wide(rows: Rows) -> [u32; 8] {
    from_fn(|y| u32::from(rows[2 * y]) + (u32::from(rows[2 * y + 1]) << 16))
}

#[test]
fn every_operation_matches_a_plain_loop_at_every_level() {
    struct Check;
    impl Kernel for Check {
        /// The vector's type.
        type Output = &'static str;

        fn run<V: Vector>(self) -> &'static str {
            assert_eq!(V::zero().store(), [0; 16]);
            let samples = samples();
            for (index, &rows) in samples.iter().enumerate() {
                check_one::<V>(rows);
                for other in [0, 1, index, index + 1, index + 2, 7 * index + 300] {
                    check_two::<V>(rows, samples[other % samples.len()]);
                }
            }
            std::any::type_name::<V>()
        }
    }
    for level in Simd::ALL {
        // The level's own code is what ran.
        let module = format!("::{level:?}::").to_lowercase();
        assert!(level.scope(|| dispatch(Check)).is_none_or(|name| name.contains(&module)));
    }
}
