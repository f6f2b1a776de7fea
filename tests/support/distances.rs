//! Every question on distances in an array, held to the oracles in the ways of `arrays.rs`.

use super::arrays::{Array, Asking, laid};
use floodline::label::{ClassImage, Element, Mask, Value, Xyz};
use floodline::naive::classes::Image;
use floodline::naive::distance::{self as naive, Metric, Ruler};
use std::collections::BTreeSet;
use std::fmt::Debug;

/// What those questions need beside an array and an [`Asking`].
#[derive(Clone, Copy, Debug)]
pub struct Measuring {
    pub radius: f64,
    pub metric: Metric,
    pub spacing: Option<Xyz<f64>>,
    pub border: bool,
}

impl Measuring {
    /// Every number gives another choice, for the enumerations and the fuzzer.
    pub fn numbered(number: usize) -> Measuring {
        let spacings = [
            None,
            None,
            Some(Xyz::new(0.1, 0.1, 0.1)),
            Some(Xyz::new(0.8, 1.0, 2.5)),
            Some(Xyz::new(3.0, 0.7, 1.0)),
        ];
        let spacing = spacings[number % 5];
        let cells =
            [1.0, 2f64.sqrt(), 1.8, 2.0, 2.3, 3.0, 7.0, 0.0, 0.9, 30.0, f64::INFINITY][number % 11];
        Measuring {
            radius: cells * spacing.map_or(1.0, |size| size.y),
            metric: [Metric::Ball, Metric::Diamond, Metric::Box][number % 3],
            spacing,
            border: number % 7 < 3,
        }
    }

    /// With a border the oracle works on a margin too, so that is kept to two cells.
    fn closing_radius(&self) -> f64 {
        let shortest = self.spacing.map_or(1.0, |Xyz { x, y, z }| x.min(y).min(z));
        if self.border { self.radius.min(2.0 * shortest) } else { self.radius }
    }

    fn ruler(&self, array: &Array, metric: Metric) -> Ruler {
        let border =
            [self.border && !matches!(array.connectivity, 4 | 8), self.border, self.border];
        Ruler { metric, spacing: self.spacing.map(|Xyz { x, y, z }| [z, y, x]), border }
    }
}

/// Gives a mask or a class image its settings, and holds its transform to `$right` in both types.
macro_rules! ruled {
    ($image:expr, $asking:expr, $measuring:expr, $right:expr) => {{
        let mut image = $image.with_workers($asking.workers);
        if let Some(spacing) = $measuring.spacing {
            image = image.with_spacing(spacing).unwrap();
        }
        let (image, right): (_, Vec<f64>) =
            (if $measuring.border { image.with_border() } else { image }, $right);
        let (mut narrow, mut wide) = (vec![7f32; right.len()], vec![7f64; right.len()]);
        image.distance_transform(&mut narrow).and(image.distance_transform(&mut wide)).unwrap();
        let (alone, mut same) =
            (Clone::clone(&image).with_workers(1.try_into().unwrap()), vec![7f32; right.len()]);
        assert_eq!(alone.distance_transform(&mut same).map(|()| &same), Ok(&narrow));
        let is_near = |found: f64, right: f64, part: f64| {
            $measuring.spacing.is_some() && (found - right).abs() < right * part
        };
        for ((right, narrow), wide) in right.into_iter().zip(narrow).zip(wide) {
            assert!(
                narrow == right as f32 || is_near(narrow.into(), right, 1e-6),
                "{narrow} is not {right}"
            );
            assert!(wide == right || is_near(wide, right, 1e-12), "{wide} is not {right}");
        }
        image
    }};
}

pub fn element(metric: Metric, radius: f64) -> Element {
    match metric {
        Metric::Ball => Element::Ball(radius),
        Metric::Diamond => Element::Diamond(radius),
        _ => Element::Box(radius),
    }
}

pub fn flat<T: Clone>(image: Vec<Vec<Vec<T>>>) -> Vec<T> {
    image.concat().concat()
}

impl Array {
    pub fn check_distances_as_mask(&self, asking: &Asking, measuring: Measuring) {
        let Measuring { radius, metric, .. } = measuring;
        let (image, ruler) = (self.image(|i| self.values[i].min(1)), measuring.ruler(self, metric));
        let distances = flat(naive::transform(&image, measuring.ruler(self, Metric::Ball)));
        let (eroded, dilated) =
            (naive::erode(&image, radius, ruler), naive::dilate(&image, radius, ruler));
        let opened = naive::dilate(&eroded, radius, ruler);
        let closing_radius = measuring.closing_radius();
        let closed = naive::closing(&image, closing_radius, ruler);
        let closing_element = element(metric, closing_radius);
        let [eroded, dilated, opened, closed] = [eroded, dilated, opened, closed].map(flat);
        let element = element(metric, radius);
        macro_rules! ask {
            ($mask:expr, $order:expr) => {
                let mask = ruled!($mask, asking, measuring, laid($order, |i| distances[i]));
                self.assert_writes(laid($order, |i| eroded[i]), 7, |out| mask.erode(element, out));
                self.assert_writes(laid($order, |i| dilated[i]), 7, |out| {
                    mask.dilate(element, out)
                });
                self.assert_writes(laid($order, |i| opened[i]), 7, |out| {
                    mask.opening(element, out)
                });
                self.assert_writes(laid($order, |i| closed[i]), 7, |out| {
                    mask.closing(closing_element, out)
                });
            };
        }
        self.in_every_way(|lattice, order| {
            let values = laid(order, |i| self.values[i]);
            let mask = Mask::new(lattice, &values).unwrap();
            ask!(mask, order);
            if let Some(grid) = mask.to_grid().ok().filter(|_| order.is_sorted()) {
                ask!(Mask::of_grid(&grid, Default::default()), order);
            }
        });
    }

    /// `typed` takes 0 to zero, and each other value to its own.
    pub fn check_distances_as_classes<T: Value + Debug>(
        &self,
        asking: &Asking,
        measuring: Measuring,
        typed: fn(u8) -> T,
    ) {
        let (radius, ruler) = (measuring.radius, measuring.ruler(self, Metric::Ball));
        let is_named = |class| asking.is_named(class);
        let image = self.image(|i| if is_named(self.values[i]) { self.values[i] } else { 0 });
        let (distances, nearest) =
            (flat(naive::transform(&image, ruler)), flat(naive::nearest(&image, radius, ruler)));
        let with_others = |image: Image| {
            let pairs = flat(image).into_iter().zip(&self.values);
            Vec::from_iter(
                pairs.map(|(new, &old)| typed(if is_named(old) { new as u8 } else { old })),
            )
        };
        let eroded = naive::erode(&image, radius, ruler);
        let mut opened = vec![0; self.values.len()];
        for class in BTreeSet::from_iter(flat(eroded.clone())).into_iter().filter(|&c| c != 0) {
            let alone = self.image(|i| (u64::from(self.values[i]) == class).into());
            let grown_back = naive::dilate(&naive::erode(&alone, radius, ruler), radius, ruler);
            for (cell, is_kept) in opened.iter_mut().zip(flat(grown_back)) {
                *cell = if is_kept == 1 { class as u8 } else { *cell };
            }
        }
        let opened = with_others(self.image(|i| opened[i]));
        let eroded = with_others(eroded);
        // The lowest is that in the order that `typed` gives them.
        let grown = |i: usize| {
            let classes = nearest[i].iter().map(|&class| typed(class as u8));
            let lowest = classes.min_by(|a, b| a.partial_cmp(b).unwrap());
            lowest.filter(|_| self.values[i] == 0).unwrap_or(typed(self.values[i]))
        };
        self.in_every_way(|lattice, order| {
            let (values, junk) = (laid(order, |i| typed(self.values[i])), typed(77));
            let mut image = ClassImage::new(lattice, &values).unwrap();
            if let Some(named) = &asking.named {
                image =
                    image.only(&Vec::from_iter(named.iter().map(|&class| typed(class)))).unwrap();
            }
            let image = ruled!(image, asking, measuring, laid(order, |i| distances[i]));
            self.assert_writes(laid(order, |i| eroded[i]), junk, |out| image.erode(radius, out));
            self.assert_writes(laid(order, |i| opened[i]), junk, |out| image.opening(radius, out));
            self.assert_writes(laid(order, grown), junk, |out| image.dilate(radius, out));
        });
    }

    /// `min_area` is the limit on the steps, and `largest` chooses the goal.
    pub fn check_steps(&self, asking: &Asking) {
        let (image, limit) = (self.image(|i| self.values[i]), asking.min_area);
        let steps = |seed: &dyn Fn(usize) -> u8| {
            flat(naive::steps_from(&image, &self.image(seed), self.connectivity))
        };
        let seeded = steps(&|i| asking.seed(i));
        let open = Vec::from_iter((0..self.values.len()).filter(|&i| self.values[i] != 0));
        let starts =
            Vec::from_iter(open.iter().filter(|&&i| asking.seed(i) == 1).map(|&i| self.cell(i)));
        let ends = [asking.start, (asking.largest as usize).wrapping_mul(37)]
            .map(|nth| Some(open[nth.checked_rem(open.len())?]));
        let trip = ends[0]
            .zip(ends[1])
            .map(|(from, to)| (self.cell(from), self.cell(to), steps(&|i| (i == from).into())[to]));
        let first_path = std::cell::OnceCell::new();
        self.in_every_way(|lattice, order| {
            let (values, seeds) =
                (laid(order, |i| self.values[i]), laid(order, |i| asking.seed(i)));
            let mask = Mask::new(lattice, &values).unwrap();
            assert_eq!(mask.steps(&starts).is_ok(), !starts.is_empty());
            for search in [mask.steps_from_mask(&seeds), mask.steps(&starts)].into_iter().flatten()
            {
                self.assert_writes(laid(order, |i| seeded[i].unwrap_or(u64::MAX)), 7, |out| {
                    search.distances(out)
                });
                let (search, near) =
                    (search.within(limit), |i: usize| seeded[i].filter(|&steps| steps <= limit));
                self.assert_writes(laid(order, |i| near(i).unwrap_or(u64::MAX)), 7, |out| {
                    search.distances(out)
                });
                self.assert_writes(laid(order, |i| u64::from(near(i).is_some())), 7, |out| {
                    search.fill(out)
                });
            }
            let Some((from, to, steps)) = trip else { return };
            let path = mask.path(from, to).unwrap();
            assert_eq!(
                path.as_ref().map(|path| (path[0], path[path.len() - 1], path.len() as u64 - 1)),
                steps.map(|steps| (from, to, steps))
            );
            for pair in path.iter().flat_map(|path| path.windows(2)) {
                let gaps = [
                    pair[0].x.abs_diff(pair[1].x),
                    pair[0].y.abs_diff(pair[1].y),
                    pair[0].z.abs_diff(pair[1].z),
                ];
                let most = match self.connectivity {
                    4 | 6 => 1,
                    8 | 18 => 2,
                    _ => 3,
                };
                assert!(gaps.iter().all(|&gap| gap <= 1) && gaps.iter().sum::<usize>() <= most);
                assert_ne!(values[lattice.index_of(pair[1]).unwrap()], 0);
            }
            assert_eq!(first_path.get_or_init(|| path.clone()), &path);
        });
    }
}
