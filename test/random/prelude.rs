// The part of prelude.ndy that programs written in both languages use. It is checked, and never run.
#![allow(warnings)]

#[derive(Clone)]
struct Tag(&'static str);
impl Tag {
    fn size(&self) -> i32 { 0 }
    fn grow(&mut self, n: i32) {}
    fn itself(&self) -> &Tag { self }
}
impl Drop for Tag { fn drop(&mut self) {} }

struct Token(&'static str);
impl Drop for Token { fn drop(&mut self) {} }

#[derive(Clone, Copy)]
struct Both<A, B> { left: A, right: B }
fn Both<A, B>(left: A, right: B) -> Both<A, B> { Both { left, right } }

struct Guard<A> { item: A }
fn Guard<A>(item: A) -> Guard<A> { Guard { item } }
impl<A> Drop for Guard<A> { fn drop(&mut self) {} }

use std::mem::{replace, swap};

// Through a `let`, a `&mut` is moved, where it would otherwise be reborrowed.
macro_rules! take { ($place:expr) => { ({ let taken = $place; taken }) } }
macro_rules! copy { ($place:expr) => { Clone::clone(&$place) } }

fn flip(seed: i32, salt: i32) -> bool { true }
fn len<T>(v: &Vec<T>) -> i32 { 0 }
fn print<T>(x: T) {}
fn pass<T>(x: T) -> T { x }
fn maybe<T>(isThere: bool, x: T) -> Option<T> { None }
fn eat<T>(x: T) {}
fn ignore<T>(x: T) {}
fn twice<T>(x: T, y: T) {}
fn pick<'a, T>(first: bool, a: &'a T, b: &'a T) -> &'a T { a }
fn pickMut<'a, T>(first: bool, a: &'a mut T, b: &'a mut T) -> &'a mut T { a }
fn put<T>(target: &mut T, x: T) {}
