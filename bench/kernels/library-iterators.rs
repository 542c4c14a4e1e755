// flags: -C opt-level=3 -C target-cpu=native
fn main() {
    let n = 100000 + std::env::args().count() as i64 - 1;
    let xs: Vec<i64> = (0..n).map(|i| i * 7919 % 1009).collect();
    let ys: Vec<i64> = (0..n).map(|i| i * 104729 % 2003).collect();

    let mut checksum = 0i64;
    for round in 0..3000i64 {
        let limit = 500 + round % 400;
        checksum += xs
            .iter()
            .zip(ys.iter())
            .filter(|pair| *pair.0 < limit)
            .map(|pair| (pair.0 ^ round) + pair.1)
            .fold(0, |total, term| total + term);
    }
    println!("{checksum}");
}
