//! Connectivity on a grid: which tiles form one network, and what each network adds up to.
//!
//! ```
//! use gridsmith_grid::Size;
//! use gridsmith_paths::Networks;
//!
//! let size = Size::new(3, 1)?;
//! let [boiler, pipe, other_boiler] = [0, 1, 2].map(|x| size.tile(x, 0).unwrap());
//! let mut capacity = Networks::<u32>::new(size);
//! capacity.add(boiler, 70);
//! capacity.add(other_boiler, 30);
//! capacity.join(pipe, boiler);
//! capacity.join(pipe, other_boiler);
//! assert_eq!(*capacity.total(boiler), 100);
//! # Ok::<(), gridsmith_grid::GridError>(())
//! ```

mod networks;

pub use networks::Networks;
