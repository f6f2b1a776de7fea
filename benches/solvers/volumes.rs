//! Each fast path on volumes and class images. `benches/race` has the peers.

use crate::timed;
use criterion::Criterion;
use floodline::label::{ClassImage, Element, Lattice, Mask, Terrain, VolumeConnectivity::*, Xyz};
use floodline::naive::classes as naive;
use floodline::naive::distance::{self, Ruler};
use floodline::naive::objects;
use floodline::{GridError, Picture};

const SIDE: usize = 64;

/// Boxes of 4 x 4 x 4 in three classes, with specks.
pub fn cube(criterion: &mut Criterion) {
    let mut random = oorandom::Rand32::new(1);
    let boxes = Vec::from_iter((0..SIDE.pow(3)).map(|_| random.rand_range(0..4) as u8));
    let value =
        |cell: usize| boxes[if random.rand_range(0..50) == 0 { cell } else { cell & 0o747474 }];
    let values = Vec::from_iter((0..SIDE.pow(3)).map(value));
    let image = |most: u8| -> naive::Image {
        let row = |row: &[u8]| row.iter().map(|&value| value.min(most).into()).collect();
        values.chunks(SIDE * SIDE).map(|slice| slice.chunks(SIDE).map(row).collect()).collect()
    };
    let (mask_image, class_image, mut out) = (image(1), image(3), vec![0; values.len()]);
    let greatest = |image: naive::Image| image.concat().concat().into_iter().max().unwrap();
    let sum = |image: naive::Image| Ok(image.concat().concat().into_iter().sum::<u64>());
    let total = |out: &[u8]| out.iter().map(|&value| u64::from(value)).sum::<u64>();

    for (way, connectivity) in [(6, Six), (18, Eighteen), (26, TwentySix)] {
        let lattice = Lattice::volume(Xyz::new(SIDE, SIDE, SIDE), connectivity);
        let mask = Mask::new(lattice, &values).unwrap();
        let classes = ClassImage::new(lattice, &values).unwrap();
        let group = &mut criterion.benchmark_group(format!("volume-{way}"));
        let [count, class_count] =
            [&mask_image, &class_image].map(|image| greatest(naive::labels(image, way)));
        timed(group, "labels", count, || mask.labels().unwrap().count());
        timed(group, "class-labels", class_count, || classes.labels().unwrap().count());
        timed(group, "class-table", class_count, || {
            classes.labels().unwrap().regions().unwrap().len() as u64
        });
        let two = mask.with_workers(2.try_into().unwrap());
        timed(group, "two-workers", count, || two.labels().unwrap().count());
        let (picture, images) = (Picture::new(lattice, 1, &values).unwrap(), [class_image.clone()]);
        timed(group, "flood", sum(naive::flood(&images, [0; 3], 1, way)), || {
            picture.flood(Xyz::default(), 1).map(|reached| reached.area())
        });
        let start = [Xyz::new(values.iter().position(|&value| value != 0).unwrap(), 0, 0)];
        let mut seeds = image(0);
        seeds[0][0][start[0].x] = 1;
        let reached =
            distance::steps_from(&mask_image, &seeds, way).concat().concat().into_iter().flatten();
        let all_steps = reached.sum::<u64>();
        let mut steps = vec![0i32; values.len()];
        timed(group, "steps", Ok(all_steps), || {
            mask.steps(&start)?
                .distances(&mut steps)
                .map(|()| steps.iter().map(|&steps| steps.max(0) as u64).sum())
        });
        let (terrain, markers) = (
            Terrain::new(lattice, &values).unwrap(),
            seeds.concat().concat().into_iter().map(|seed| seed as u8).collect::<Vec<_>>(),
        );
        let terrain = terrain.inside(&values).unwrap();
        timed(
            group,
            "watershed",
            sum(objects::watershed(&class_image, &seeds, &mask_image, way)),
            || terrain.watershed(&markers, &mut out).map(|()| total(&out)),
        );
        // 6-way and at a cost of 1, a total is a number of steps.
        if way == 6 {
            timed(group, "costs", Ok(all_steps), || {
                let field = mask.uniform_costs(1.0)?.field(&start)?;
                Ok::<_, GridError>(
                    field.totals().iter().filter(|total| total.is_finite()).sum::<f64>() as u64,
                )
            });
        }
        let touching = objects::contacts(&class_image, &class_image, way);
        timed(group, "contacts", touching.iter().map(|of| of.1).sum(), || {
            classes.contacts().unwrap().iter().map(|of| of.count()).sum::<u64>()
        });
        // With no limit on the prominence, each region has one.
        timed(group, "peaks", count, || terrain.peaks(u64::MAX, 0.0).unwrap().count());
        timed(group, "measure", greatest(objects::relabel(&class_image)), || {
            classes.measure().unwrap().len() as u64
        });
        timed(group, "holes", sum(naive::fill_holes(&mask_image, u64::MAX, way)), || {
            mask.fill_holes(&mut out).map(|()| total(&out))
        });
        timed(group, "class-holes", sum(naive::fill_holes(&class_image, u64::MAX, way)), || {
            classes.fill_holes(&mut out).map(|()| total(&out))
        });
        timed(group, "class-small", sum(naive::remove_small(&class_image, 5, way)), || {
            classes.remove_small(5, &mut out).map(|()| total(&out))
        });
    }
}

/// A few specks, so that the oracle is quick.
pub fn distances(criterion: &mut Criterion) {
    let values = Vec::from_iter((0..SIDE.pow(3)).map(|cell| u8::from(cell % 2003 != 0)));
    let rows = |slice: &[u8]| {
        slice.chunks(SIDE).map(|row| row.iter().map(|&value| value.into()).collect()).collect()
    };
    let right =
        distance::transform(&values.chunks(SIDE * SIDE).map(rows).collect(), Ruler::default())
            .concat()
            .concat();
    let mask = Mask::new(Lattice::volume(Xyz::new(SIDE, SIDE, SIDE), Six), &values).unwrap();
    let (mut found, mut eroded) = (vec![0.0; values.len()], vec![false; values.len()]);
    let group = &mut criterion.benchmark_group("distances");
    timed(group, "transform", Ok(true), || {
        mask.distance_transform(&mut found).map(|()| found == right)
    });
    for radius in [3.0, 40.0] {
        let right = Vec::from_iter(right.iter().map(|&distance| distance > radius));
        timed(group, &format!("erode-{radius}"), Ok(true), || {
            mask.erode(Element::Ball(radius), &mut eroded).map(|()| eroded == right)
        });
    }
}
