//! An array as heights, or as a picture.

use super::indices::sealed::Shaping;
use super::indices::{NdConnectivity, NdError, xyz};
use super::{Answer, Ix, NdView, Numbered, in_c_order};
use crate::base::{Connectivity, GridError, Integer, Shade, Value};
use crate::label::picture::Picture;
use crate::label::{Terrain, View};
use ndarray::{AsArray, Dim, Dimension, Ix3};

/// An array of `N` dimensions as heights or shades. See [`NdView::greys`].
pub type NdGreys<'a, T, const N: usize> = NdView<'a, T, N, OfGreys>;

/// An array of rows, columns and channels. See [`NdView::colours`].
pub type NdColours<'a, T> = NdView<'a, T, 2, OfColours>;

#[derive(Clone, Copy, Debug)]
pub struct OfGreys;

/// The number of channels.
#[derive(Clone, Copy, Debug)]
pub struct OfColours(usize);

impl<T: Shade, const N: usize, K> NdView<'_, T, N, K> {
    fn picture(&self, channels: usize) -> Result<Picture<'_, T>, GridError> {
        self.view.check_unwrapped("a flood")?;
        Picture::new(self.view.lattice, channels, &self.values)
    }
}

/// The questions on heights, or on a grey picture.
impl<'a, T: Shade, const N: usize> NdView<'a, T, N, OfGreys>
where
    Ix<N>: Dimension,
{
    /// Takes each value for a height or a shade. Zero is a value like any other.
    pub fn greys(
        array: impl AsArray<'a, T, Ix<N>>,
        connectivity: impl NdConnectivity<N>,
    ) -> Result<Self, NdError> {
        NdView::new(array.into(), connectivity, OfGreys)
    }

    fn terrain(&self) -> Result<Terrain<'_>, GridError> {
        self.view.check_unwrapped("a watershed or a search for peaks")?;
        Ok(Terrain::new(self.view.lattice, &self.values)?.with_ruler(self.view.ruler))
    }

    /// Returns the cells that can be reached from `start` through values within `tolerance` of its own.
    pub fn flood(&self, start: [usize; N], tolerance: T::Tolerance) -> Answer<bool, N> {
        self.answer(|out| self.picture(1)?.flood(xyz(start), tolerance)?.copy_to_slice(out))
    }

    /// Returns a marker on each peak, by the rule of [`Terrain::peaks`], and their count.
    pub fn peaks(&self, prominence: impl Value, radius: f64) -> Numbered<N> {
        self.numbered(|| self.terrain()?.peaks(prominence, radius))
    }

    /// As [`NdView::peaks`], but only where `mask` is not zero. Each of its regions has at least one.
    pub fn peaks_inside<'b, U: Value + 'b>(
        &self,
        prominence: impl Value,
        radius: f64,
        mask: impl AsArray<'b, U, Ix<N>>,
    ) -> Numbered<N> {
        let mask = self.alike(mask)?;
        self.numbered(|| self.terrain()?.inside(&mask)?.peaks(prominence, radius))
    }

    /// Returns each cell's marker, by the rule of [`Terrain::watershed`].
    pub fn watershed<'b, M: Integer + Value + 'b>(
        &self,
        markers: impl AsArray<'b, M, Ix<N>>,
    ) -> Answer<M, N> {
        let markers = self.alike(markers)?;
        self.answer(|out| self.terrain()?.watershed(&markers, out))
    }

    /// As [`NdView::watershed`], but only where `mask` is not zero. The rest is 0.
    pub fn watershed_inside<'b, M: Integer + Value + 'b, U: Value + 'b>(
        &self,
        markers: impl AsArray<'b, M, Ix<N>>,
        mask: impl AsArray<'b, U, Ix<N>>,
    ) -> Answer<M, N> {
        let markers = self.alike(markers)?;
        let mask = self.alike(mask)?;
        self.answer(|out| self.terrain()?.inside(&mask)?.watershed(&markers, out))
    }
}

/// The question on a colour picture.
impl<'a, T: Shade> NdView<'a, T, 2, OfColours> {
    /// Takes the last of three axes for the channels. It is copied unless it is in C order.
    pub fn colours(
        array: impl AsArray<'a, T, Ix3>,
        connectivity: Connectivity,
    ) -> Result<Self, NdError> {
        let array = array.into();
        let (rows, columns, channels) = array.dim();
        Ok(NdView {
            values: in_c_order(array).map_err(NdError::Other)?,
            shape: Dim([rows, columns]),
            is_fortran: false,
            view: View::plain(connectivity.lattice([rows, columns]), ()),
            kind: OfColours(channels),
        })
    }

    /// Returns the cells that can be reached from `start` through colours that are within `tolerance` of
    /// its own in every channel.
    pub fn flood(&self, start: [usize; 2], tolerance: T::Tolerance) -> Answer<bool, 2> {
        self.answer(|out| {
            self.picture(self.kind.0)?.flood(xyz(start), tolerance)?.copy_to_slice(out)
        })
    }
}
