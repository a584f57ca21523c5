//! Files of weights: as they come, and with a first line and a checksum that let the rest be reached.
#![no_main]

use gridsmith_puzzles::checksum;
use gridsmith_puzzles::tetris::Weights;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let sealed = [b"gridsmith tetris weights 1\n", body, &checksum(body).to_le_bytes()].concat();
    for weights in [body, &sealed].into_iter().filter_map(|it| Weights::from_bytes(it).ok()) {
        let bytes = weights.to_bytes();
        assert!(Weights::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    }
});
