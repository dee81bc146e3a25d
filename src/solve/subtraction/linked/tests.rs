use std::vec;

use super::*;
use crate::limits::Limits;
use crate::move_range::MoveRange;

const MOVES: [usize; 20] =
    [1, 2, 4, 7, 11, 16, 22, 29, 31, 32, 33, 46, 56, 67, 79, 92, 106, 121, 200, 333];

/// Goes on from `values` to `len` heaps, within `memory`.
fn go_on<C: Cell>(mut values: Vec<C>, len: usize, memory: u64) -> Result<Vec<C>> {
    let set = MoveSet::new(MOVES.into_iter().map(|m| MoveRange::new(m as u64..=m as u64)))?;
    let meter = &mut Meter::new(Limits::DEFAULT.with_memory(memory));
    Linked::default().extend(&set, &mut values, len, meter)?;
    Ok(values)
}

#[test]
fn it_goes_on_from_any_table() {
    let mut expected = vec![0u16];
    for heap in 1..500 {
        let is_option = |v| MOVES.iter().any(|&m| m <= heap && expected[heap - m] == v);
        expected.push((0..).find(|&value| !is_option(value)).unwrap());
    }
    for given in [1, 2, 31, 32, 33, 199, 334, 499] {
        assert_eq!(go_on(expected[..given].to_vec(), 500, 1 << 20).unwrap(), expected);
    }
}

#[test]
fn false_values_give_no_panic() {
    assert_eq!(go_on(vec![255u8; 50], 400, 1 << 20).unwrap().len(), 400);
    assert_eq!(go_on(vec![5000u16; 50], 100, 1 << 20).unwrap().len(), 100);
    assert!(go_on(vec![u32::MAX; 50], 400, 1 << 20).is_err());
}
