//! The law of every call on arrays: neither the order in memory nor the workers change its answer.
//!
//! It needs no oracle. So it takes larger arrays than the all-pairs oracles can, and any spacing.

use crate::strategies::{array, asking, seeded};
use crate::support::case::{Array, Asking, laid, shade};
use floodline::label::{ClassImage, Element, LabelImage, Lattice, Mask, Measures, Terrain, Xyz};
use floodline::{GridError, Picture, with_low_thresholds};
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
struct Trial {
    array: Array,
    asking: Asking,
    spacing: Option<Xyz<f64>>,
    radius: f64,
}

/// The answers in one layout. Those with an item for each cell are put in index order.
struct Answers<'a> {
    order: &'a [usize],
    all: Vec<(&'static str, Result<Vec<f64>, GridError>)>,
}

/// The sums of floats, which may differ in their last digits.
const SUMS: [&str; 3] = ["transform with a spacing", "mean", "deviation"];

impl Answers<'_> {
    fn cells<T: Copy + Default + Into<f64>>(
        &mut self,
        call: &'static str,
        write: impl Fn(&mut [T]) -> Result<(), GridError>,
    ) {
        let mut out = vec![T::default(); self.order.len()];
        let result = write(&mut out);
        let mut in_index_order = vec![0.0; out.len()];
        for (&index, item) in self.order.iter().zip(out) {
            in_index_order[index] = item.into();
        }
        self.all.push((call, result.map(|()| in_index_order)));
    }

    fn table(&mut self, call: &'static str, rows: impl IntoIterator<Item = Measures>) {
        let mut numbers = Vec::new();
        for row in rows {
            numbers.extend([
                row.area() as f64,
                row.centroid().x,
                row.centroid().y,
                row.centroid().z,
            ]);
            numbers.extend(
                [row.first(), row.bounds().start, row.bounds().end].into_iter().flat_map(floats),
            );
        }
        self.all.push((call, Ok(numbers)));
    }

    fn labels(&mut self, call: &'static str, labels: LabelImage) {
        self.cells::<u32>(call, |out| labels.copy_to_slice(out));
        self.table(call, labels.unrolled_regions().unwrap());
        let shades = laid(self.order, |index| 1.0 / (1 + index % 97) as f64);
        let found = labels.intensities(&shades).unwrap();
        self.all.push(("mean", Ok(found.iter().map(|of| of.mean()).collect())));
        self.all
            .push(("min and max", Ok(found.iter().flat_map(|of| [of.min(), of.max()]).collect())));
    }
}

fn floats(Xyz { x, y, z }: Xyz) -> [f64; 3] {
    [x as f64, y as f64, z as f64]
}

impl Trial {
    fn answers<'a>(&self, lattice: Lattice, order: &'a [usize], workers: usize) -> Answers<'a> {
        let mut answers = Answers { order, all: Vec::new() };
        let values = laid(order, |index| self.array.values[index]);
        let workers = workers.try_into().unwrap();
        let mut mask = Mask::new(lattice, &values).unwrap().with_workers(workers);
        let mut image = ClassImage::new(lattice, &values).unwrap().with_workers(workers);
        if let Some(named) = &self.asking.named {
            image = image.only(named).unwrap();
        }
        self.ask_searches(&mask, lattice, &values, &mut answers);
        for wrap in [Xyz::default(), self.asking.wrap] {
            self.ask_regions(&mask.with_wrap(wrap), &image.clone().with_wrap(wrap), &mut answers);
        }
        answers.labels("relabel", image.relabel().unwrap());
        answers.table("measure", image.measure().unwrap().into_iter().map(|(_, row)| row));
        if let Some(spacing) = self.spacing {
            mask = mask.with_spacing(spacing).unwrap();
            image = image.with_spacing(spacing).unwrap();
        }
        self.ask_costs(&mask, &mut answers);
        self.ask_objects(&image, lattice, &values, &mut answers);
        self.ask_distances(&mask, &image, self.radius, &mut answers);
        self.ask_distances(
            &mask.with_border(),
            &image.with_border(),
            self.radius.min(3.0),
            &mut answers,
        );
        answers
    }

    fn ask_searches(
        &self,
        mask: &Mask<u8>,
        lattice: Lattice,
        values: &[u8],
        answers: &mut Answers,
    ) {
        let start = self.array.cell(self.asking.start % values.len());
        let goal = self.array.cell(self.asking.goal % values.len());
        let seeds = laid(answers.order, |index| self.asking.seed(index) * (index % 5) as u8);
        let steps = || mask.steps_from_mask(&seeds);
        answers.cells::<u8>("fill", |out| mask.fill(&[start])?.copy_to_slice(out));
        answers
            .cells::<u8>("fill from seeds", |out| mask.fill_from_mask(&seeds)?.copy_to_slice(out));
        answers.cells::<u8>("fill within", |out| steps()?.within(self.asking.most_steps).fill(out));
        answers.cells::<i32>("distances", |out| steps()?.distances(out));
        let picture = Picture::new(lattice, 1, values).unwrap();
        answers.cells::<u8>("flood", |out| picture.flood(start, 1)?.copy_to_slice(out));
        let terrain = Terrain::new(lattice, values).unwrap();
        answers.cells("watershed", |out| terrain.watershed(&seeds, out));
        let path = mask.path(start, goal);
        answers
            .all
            .push(("path", path.map(|path| path.into_iter().flatten().flat_map(floats).collect())));

        // An error names the same cell.
        let holed =
            Vec::from_iter(values.iter().map(|&value| if value == 2 { f32::NAN } else { 1.0 }));
        let terrain = Terrain::new(lattice, &holed).unwrap();
        answers.cells("watershed on NaN", |out| terrain.watershed(&seeds, out));
        let image = ClassImage::new(lattice, &holed).unwrap();
        answers.cells::<u8>("relabel on NaN", |out| image.relabel()?.copy_to_slice(out));
    }

    /// A third of the ground is free, so that many ways are as cheap.
    fn ask_costs(&self, mask: &Mask<u8>, answers: &mut Answers) {
        let costs = laid(answers.order, |index| shade(index) % 3);
        let seeds = laid(answers.order, |index| self.asking.seed(index));
        let field = mask.costs(&costs).unwrap().field_from_mask(&seeds).unwrap();
        answers.cells("totals", |out| {
            out.copy_from_slice(field.totals());
            Ok(())
        });
        let mut nearest = vec![0; costs.len()];
        field.nearest(&mut nearest).unwrap();
        answers.cells("nearest", |out| {
            out.iter_mut().zip(&nearest).for_each(|(out, &start)| *out = start as f64);
            Ok(())
        });
        let way = field.path(self.array.cell(self.asking.goal % costs.len())).unwrap();
        answers.all.push(("way", Ok(way.into_iter().flatten().flat_map(floats).collect())));
    }

    fn ask_objects(
        &self,
        image: &ClassImage<u8>,
        lattice: Lattice,
        values: &[u8],
        answers: &mut Answers,
    ) {
        let heights = laid(answers.order, |index| shade(index) % 5);
        let terrain = Terrain::new(lattice, &heights).unwrap().inside(values).unwrap();
        let terrain =
            terrain.with_spacing(self.spacing.unwrap_or(Xyz::new(1.0, 1.0, 1.0))).unwrap();
        let markers = terrain.peaks(self.asking.tolerance % 3, self.radius).unwrap();
        answers.cells::<u32>("peaks", |out| markers.copy_to_slice(out));
        let contacts = image.contacts_with_means(&heights).unwrap();
        let numbers = contacts.iter().flat_map(|of| [of.count() as f64, of.mean().unwrap()]);
        answers.all.push(("contacts", Ok(numbers.collect())));
        let shapes = image.class_shapes().unwrap();
        let ellipses = shapes.ellipses().unwrap();
        let numbers = ellipses.iter().flat_map(|of| {
            [of.axis_major_length(), of.axis_minor_length(), of.orientation().unwrap_or(0.0)]
        });
        answers.all.push(("ellipses", Ok(numbers.collect())));
        answers.all.push(("perimeters", shapes.perimeters()));
        answers.all.push(("solidities", shapes.solidities()));
        answers.all.push(("deviation", shapes.labels().deviations(&heights)));
    }

    fn ask_regions(&self, mask: &Mask<u8>, image: &ClassImage<u8>, answers: &mut Answers) {
        let Asking { min_area, max_hole_area, largest, .. } = self.asking;
        answers.labels("labels", mask.labels().unwrap());
        answers.table("regions", mask.regions().unwrap());
        answers.cells::<u8>("fill_holes", |out| mask.fill_holes(out));
        answers.cells::<u8>("fill_holes_up_to", |out| mask.fill_holes_up_to(max_hole_area, out));
        answers.cells::<u8>("clear_border", |out| mask.clear_border(out));
        answers.cells::<u8>("remove_small", |out| mask.remove_small(min_area, out));
        answers.cells::<u8>("keep_largest", |out| mask.keep_largest(largest, out));
        answers.labels("labels of classes", image.labels().unwrap());
        answers.table("regions of classes", image.regions().unwrap());
        answers.cells("fill_holes of classes", |out| image.fill_holes(out));
        answers
            .cells("fill_holes_up_to of classes", |out| image.fill_holes_up_to(max_hole_area, out));
        answers.cells("clear_border of classes", |out| image.clear_border(out));
        answers.cells("remove_small of classes", |out| image.remove_small(min_area, out));
        answers.cells("keep_largest of classes", |out| image.keep_largest(largest, out));
    }

    fn ask_distances(
        &self,
        mask: &Mask<u8>,
        image: &ClassImage<u8>,
        radius: f64,
        answers: &mut Answers,
    ) {
        let transform = if self.spacing.is_some() { SUMS[0] } else { "transform" };
        answers.cells::<f32>(transform, |out| mask.distance_transform(out));
        answers.cells::<f64>(transform, |out| image.distance_transform(out));
        for element in [Element::Ball(radius), Element::Diamond(radius), Element::Box(radius)] {
            answers.cells::<u8>("erode", |out| mask.erode(element, out));
            answers.cells::<u8>("dilate", |out| mask.dilate(element, out));
            answers.cells::<u8>("opening", |out| mask.opening(element, out));
            answers.cells::<u8>("closing", |out| mask.closing(element, out));
        }
        answers.cells("erode of classes", |out| image.erode(radius, out));
        answers.cells("dilate of classes", |out| image.dilate(radius, out));
        answers.cells("opening of classes", |out| image.opening(radius, out));
    }
}

fn trial() -> impl Strategy<Value = Trial> {
    // Among the last two, a norm has more digits than a float holds.
    let size = || select(&[0.3, 0.4, 0.5, 0.654_213_7, 1.0, 2.5, 3e7, 7.654_321e7][..]);
    let spacing =
        prop::option::of([size(), size(), size()].prop_map(|[x, y, z]| Xyz::new(x, y, z)));
    let radius = prop_oneof![3 => 0.0..6.0, 1 => 0.0..40.0, 1 => Just(f64::INFINITY)];
    let array = array().prop_filter("it has a cell", |array| !array.values.is_empty());
    (array, asking(), spacing, radius).prop_map(|(array, asking, spacing, radius)| Trial {
        array,
        asking,
        spacing,
        radius,
    })
}

#[track_caller]
fn assert_alike(first: &Answers, other: &Answers, sums: &[&str]) {
    for ((call, first), (_, other)) in first.all.iter().zip(&other.all) {
        let is_near = |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= a * 2e-6;
        let are_alike = match (first, other) {
            (Ok(first), Ok(other)) if sums.contains(call) => {
                first.len() == other.len() && first.iter().zip(other).all(is_near)
            }
            _ => first == other,
        };
        assert!(are_alike, "{call}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 2, ..seeded() })]

    #[test]
    fn no_answer_depends_on_the_order_in_memory_or_on_the_workers(trial in trial()) {
        let [(lattice, order), (turned, turned_order)] = trial.array.layouts();
        let check = || {
            let workers = 1 + trial.asking.workers.get();
            let first = trial.answers(lattice, &order, 1);
            assert_alike(&first, &trial.answers(lattice, &order, workers), &SUMS[1..]);
            assert_alike(&first, &trial.answers(turned, &turned_order, workers), &SUMS);
        };
        // So small an array has slabs only where the thresholds are low.
        if trial.asking.start % 4 == 0 { check() } else { with_low_thresholds(check) }
    }
}
