// flags: -C opt-level=2
const COUNT: i64 = 100_000_000;

fn compose(f: impl Fn(i64) -> i64, g: impl Fn(i64) -> i64) -> impl Fn(i64) -> i64 {
    move |x| g(f(x))
}

fn main() {
    let offset = std::env::args().count() as i64 + 6;
    let pipeline = compose(compose(move |x| offset + x, |x| x.wrapping_mul(x)), |x| x ^ (x >> 9));
    println!("{}", (0..COUNT).fold(0i64, |total, i| (total ^ i).wrapping_mul(31).wrapping_add(offset)));
    println!("{}", (0..COUNT).fold(0i64, |total, i| total.wrapping_add(pipeline(i))));
}
