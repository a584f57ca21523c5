//! Saves: as they are pasted, and their JSON packed here, which the fuzzer could not do.
#![no_main]

use gridsmith_puzzles::reactor::Save;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let packed = if text.starts_with('[') { lz_str::compress_to_base64(text) } else { text.into() };
    let Ok(save) = Save::read(&packed) else { return };
    for map in save.owned() {
        save.unknown_upgrades(map);
        if let (Ok(scenario), Ok(layout)) = (save.scenario(map), save.layout(map))
            && let Ok(rebuilt) = save.with_layout(map, &scenario, &layout)
        {
            assert_eq!(Save::read(&rebuilt.text()).unwrap().layout(map), Ok(layout));
        }
    }
});
