// flags: -C opt-level=3 -C target-cpu=native
const NODES: usize = 50000;
const SEARCHES: i32 = 100;

fn total_distance(graph: &[Vec<i32>], start: i32) -> i64 {
    let mut distance = vec![-1i32; graph.len()];
    let mut queue = vec![start];
    let (mut head, mut total) = (0, 0i64);
    distance[start as usize] = 0;
    while head < queue.len() {
        let node = queue[head] as usize;
        head += 1;
        total += distance[node] as i64;
        for &next in &graph[node] {
            if distance[next as usize] < 0 {
                distance[next as usize] = distance[node] + 1;
                queue.push(next);
            }
        }
    }
    total
}

fn main() {
    let mut graph = vec![Vec::new(); NODES];
    let mut seed = 1u32;
    for (node, edges) in graph.iter_mut().enumerate() {
        for _ in 0..2 + node % 7 {
            seed = seed.wrapping_mul(1664525).wrapping_add(1013904223);
            edges.push(((seed >> 8) as usize % NODES) as i32);
        }
    }
    println!("{}", (0..SEARCHES).map(|start| total_distance(&graph, start)).sum::<i64>());
}
