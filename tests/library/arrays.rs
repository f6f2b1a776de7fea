//! NumPy arrays as maps. `tests/numpy_loads.py` tries those that NumPy itself writes.

use crate::saved::{assert_refused, trickle};
use floodline::format::{Caveat, Error, Map, PixelRule, read_map};

fn npy(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn row(descr: &str, data: &[u8]) -> Result<Map, Error> {
    read_map(trickle(&npy(&format!("'{descr}'"), "False", "(1, 3)", data)), PixelRule::default())
}

#[test]
fn nonzero_is_open_in_every_type_and_several_values_are_a_caveat() {
    for (descr, data, is_mixed) in [
        ("|b1", vec![1, 0, 2], false),
        ("|u1", vec![1, 0, 2], true),
        (">i2", [-1i16, 0, -1].map(i16::to_be_bytes).concat(), false),
        ("<u4", [256u32, 0, 1].map(u32::to_le_bytes).concat(), true),
        ("<i8", [i64::MIN, 0, i64::MIN].map(i64::to_le_bytes).concat(), false),
        ("<f2", [0x3C00u16, 0x8000, 0xC200].map(u16::to_le_bytes).concat(), true),
        ("u1", vec![1, 0, 1], false),
        ("=f4", [1f32, 0.0, 1.0].map(f32::to_ne_bytes).concat(), false),
        (">f8", [1f64, 0.0, 3.0].map(f64::to_be_bytes).concat(), true),
        (">f4", [1f32, -0.0, 1.0].map(f32::to_be_bytes).concat(), false),
        ("<f8", [255f64, 0.0, 255.0].map(f64::to_le_bytes).concat(), false),
    ] {
        let map = row(descr, &data).unwrap();
        assert_eq!(map.grid().to_string(), ".#.\n", "{descr}");
        assert_eq!(
            map.caveats(),
            Vec::from_iter(is_mixed.then_some(Caveat::MixedValues)),
            "{descr}"
        );
    }
}

#[test]
fn a_header_may_be_as_long_as_the_limit_and_no_longer() {
    let padded = |length: usize| {
        let spaces = length + 10 - npy("'|b1'", "False", "(1, 1)", &[]).len();
        npy("'|b1'", "False", &format!("(1, 1){:spaces$}", ""), &[1])
    };
    assert!(read_map(trickle(&padded(10_000)), PixelRule::default()).is_ok());
    assert_refused(
        read_map(&padded(10_001)[..], PixelRule::default()),
        "the array's header has 10001",
    );
}

#[test]
fn a_header_may_have_its_keys_in_any_order_and_either_quotes() {
    let header = b"{ \"shape\" :( 1,2, ),'descr':\"u1\",\n'fortran_order':False}  \n";
    let array = [b"\x93NUMPY\x03\0", &[header.len() as u8, 0, 0, 0][..], header, &[1, 0]].concat();
    assert_eq!(read_map(&array[..], PixelRule::default()).unwrap().grid().to_string(), ".#\n");
}

#[test]
fn fortran_order_is_read_by_columns_and_a_second_array_is_a_caveat() {
    let array = npy("'|b1'", "True", "(2, 3)", &[1, 0, 1, 1, 0, 0]);
    let map = read_map(&array.repeat(2)[..], PixelRule::default()).unwrap();
    assert_eq!(
        (&*map.grid().to_string(), map.caveats()),
        ("..#\n#.#\n", &[Caveat::MoreImages][..])
    );
}

#[test]
fn bad_arrays_are_refused_with_their_cause() {
    for value in [0.5, f32::NAN, f32::INFINITY] {
        let data = [1.0, 0.0, value].map(f32::to_le_bytes).concat();
        assert_refused(row("<f4", &data), &format!("row 0, column 2 holds {value:?}*threshold"));
    }
    assert_refused(row("<f2", &[0, 0, 0, 0x3E, 0, 0]), "row 0, column 1 holds 1.5");
    assert_refused(row("<f2", &[0, 0xBE, 0, 0, 0, 0]), "row 0, column 0 holds -1.5");
    assert_refused(row("<f2", &[0, 2, 0, 0, 0, 0]), "row 0, column 0 holds 3.0517578125e-5");
    assert_refused(
        row(">f8", &[0.5f64; 3].map(f64::to_be_bytes).concat()),
        "row 0, column 0 holds 0.5",
    );
    let plain = |shape, data: &[u8]| npy("'|b1'", "False", shape, data);
    for (bytes, expected) in [
        (
            npy("'<f4'", "True", "(1, 2)", &[0f32, 0.5].map(f32::to_le_bytes).concat()),
            "row 0, column 1",
        ),
        (plain("(3,)", &[0; 3]), "the array has 1 dimension, but"),
        (plain("(1, 1, 3)", &[0; 3]), "the array has 3 dimensions"),
        (plain("(0, 3)", &[]), "a grid needs"),
        (plain("(4294967296, 4294967296)", &[]), "4294967296 x 4294967296*limit"),
        (plain("(100000, 100000)", &[0; 9]), "the input is cut short*100000 rows*after 0"),
        (plain("(1, 1)", &[0; 2]), "there is more data"),
        (plain("(1, -1)", &[]), "the array's header is damaged"),
        (plain(&"(".repeat(99), &[]), "the array's header is damaged"),
        (plain("(1 1)", &[]), "the array's header is damaged"),
        (plain("(1, 1), 'more': 1", &[0]), "the array's header is damaged"),
        (npy("'|b1'", "0", "(1, 1)", &[0]), "the array's header is damaged"),
        (b"\x93NUMPY\x04\x00\0\0\0\0".to_vec(), "the array's version is not"),
        (plain("(1, 1)", &[])[..20].to_vec(), "the input is cut short in the array's header"),
        (npy("'<c8'", "False", "(1, 1)", &[0; 8]), "the array's type is \"<c8\""),
        (npy("'|O'", "False", "(1, 1)", &[0; 8]), "the array's type is \"|O\""),
        (npy("[('a', '<i4')]", "False", "(1, 1)", &[0; 4]), "the array has fields"),
        (b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF".to_vec(), "the array's header has 4294967295 bytes"),
    ] {
        assert_refused(read_map(&bytes[..], PixelRule::default()), expected);
    }
}
