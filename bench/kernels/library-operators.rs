// flags: -C opt-level=3 -C target-cpu=native
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
struct V { x: f64, y: f64, z: f64 }

impl Add for V {
    type Output = V;
    fn add(self, other: V) -> V { V { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z } }
}
impl Sub for V {
    type Output = V;
    fn sub(self, other: V) -> V { V { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z } }
}
impl Mul<f64> for V {
    type Output = V;
    fn mul(self, k: f64) -> V { V { x: self.x * k, y: self.y * k, z: self.z * k } }
}
impl Mul for V {
    type Output = f64;
    fn mul(self, other: V) -> f64 { self.x * other.x + self.y * other.y + self.z * other.z }
}

fn main() {
    let n = 1000 + std::env::args().count() - 1;
    let mut places: Vec<V> = (0..n).map(|i| V { x: (i % 7) as f64, y: (i % 11) as f64, z: (i % 13) as f64 }).collect();
    let mut speeds: Vec<V> = (0..n).map(|_| V { x: 0.0, y: 0.0, z: 0.0 }).collect();
    for _ in 0..30000 {
        for i in 1..n - 1 {
            let pull = places[i - 1] + places[i + 1] - places[i] * 2.0;
            speeds[i] = speeds[i] + pull * (0.01 / (1.0 + pull * pull));
        }
        for i in 0..n {
            places[i] = places[i] + speeds[i] * 0.001;
        }
    }
    println!("{:.3}", places.iter().fold(0.0, |total, &place| total + place * place));
}
