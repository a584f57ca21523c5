//! Rectangles within a layer: looking at them, cutting them out and putting them in.

use std::ops::Index;

use crate::error::misuse;
use crate::{GridError, Layer, Size};

/// A borrowed rectangle of a [`Layer`]. Its positions count from its own top left.
///
/// Index it with `(x, y)`, in O(1). That panics outside the window, unlike [`get`](Self::get).
#[derive(Debug)]
pub struct Window<'a, T> {
    layer: &'a Layer<T>,
    origin: (usize, usize),
    size: Size,
}

impl<T> Clone for Window<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Window<'_, T> {}

impl<'a, T> Window<'a, T> {
    /// Its dimensions. O(1).
    pub fn size(self) -> Size {
        self.size
    }

    /// The position of its top left in the layer. O(1).
    pub fn origin(self) -> (usize, usize) {
        self.origin
    }

    /// The value in column `x` of row `y`, if that is in the window. O(1).
    pub fn get(self, x: usize, y: usize) -> Option<&'a T> {
        self.size.tile(x, y)?;
        self.layer.get(self.origin.0 + x, self.origin.1 + y)
    }

    /// Its rows, top first, in O(1) each.
    pub fn rows(self) -> impl DoubleEndedIterator<Item = &'a [T]> + ExactSizeIterator + Clone {
        let rows = self.layer.rows().skip(self.origin.1).take(self.size.height());
        rows.map(move |row| &row[self.origin.0..][..self.size.width()])
    }

    /// Its values, row by row, in O(1) each.
    pub fn values(self) -> impl DoubleEndedIterator<Item = &'a T> + Clone {
        self.rows().flatten()
    }

    /// A copy as a layer of its own: a crop. O(its tiles).
    pub fn to_layer(self) -> Layer<T>
    where
        T: Clone,
    {
        Layer::from_fn(self.size, |tile| self[self.size.position(tile)].clone())
    }
}

impl<T> Index<(usize, usize)> for Window<'_, T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        let Some(value) = self.get(x, y) else {
            misuse(GridError::Outside { x, y, size: self.size })
        };
        value
    }
}

impl<T> Layer<T> {
    /// The rectangle of `size` whose top left is in column `x` of row `y`. If it does not fit, the error
    /// names its bottom right. O(1).
    pub fn window(&self, x: usize, y: usize, size: Size) -> Result<Window<'_, T>, GridError> {
        let far = (x.saturating_add(size.width() - 1), y.saturating_add(size.height() - 1));
        self.size().try_tile(far.0, far.1)?;
        Ok(Window { layer: self, origin: (x, y), size })
    }

    /// Every rectangle of `size` that fits, row by row, in O(1) each. They overlap.
    pub fn windows(&self, size: Size) -> impl Iterator<Item = Window<'_, T>> + Clone {
        let across = self.size().width().saturating_sub(size.width() - 1);
        let down = self.size().height().saturating_sub(size.height() - 1);
        (0..across * down).map(move |index| Window {
            layer: self,
            origin: (index % across, index / across),
            size,
        })
    }

    /// Copies `patch` in, with its top left in column `x` of row `y`. If it does not fit, nothing changes.
    /// O(its tiles).
    pub fn paste(&mut self, x: usize, y: usize, patch: &Self) -> Result<(), GridError>
    where
        T: Clone,
    {
        self.window(x, y, patch.size())?;
        for (row, source) in self.rows_mut().skip(y).zip(patch.rows()) {
            row[x..][..source.len()].clone_from_slice(source);
        }
        Ok(())
    }

    /// A copy with `margin` tiles of `value` on every side, unless that is too large. O(its tiles).
    pub fn padded(&self, margin: usize, value: T) -> Result<Self, GridError>
    where
        T: Clone,
    {
        let grown = |length: usize| length.saturating_add(margin.saturating_mul(2));
        let size = Size::new(grown(self.size().width()), grown(self.size().height()))?;
        let mut layer = Self::filled(size, value);
        layer.paste(margin, margin, self)?;
        Ok(layer)
    }
}
