use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Remembers at most `limit` values. It starts afresh when full, as any value is cheap to remake.
pub struct Cache<Key, Value> {
    limit: usize,
    values: Mutex<HashMap<Key, Arc<Value>>>,
}

impl<Key: Hash + Eq, Value> Cache<Key, Value> {
    pub fn new(limit: usize) -> Self {
        Cache { limit, values: Mutex::default() }
    }

    pub fn get<Query>(&self, key: &Query, make: impl FnOnce() -> Value) -> Arc<Value>
    where
        Key: Borrow<Query>,
        Query: Hash + Eq + ToOwned<Owned = Key> + ?Sized,
    {
        if let Some(value) = self.lock().get(key) {
            return Arc::clone(value);
        }
        let value = Arc::new(make());
        let mut values = self.lock();
        if values.len() >= self.limit {
            values.clear();
        }
        values.insert(key.to_owned(), Arc::clone(&value));
        value
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<Key, Arc<Value>>> {
        self.values.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_made_once() {
        let cache = Cache::<u32, u32>::new(4);
        assert_eq!([*cache.get(&1, || 10), *cache.get(&1, || 20)], [10, 10]);
    }

    #[test]
    fn it_never_grows_past_its_limit() {
        let cache = Cache::<u32, u32>::new(4);
        for key in 0..100 {
            assert_eq!(*cache.get(&key, || key), key);
            assert!(cache.lock().len() <= 4);
        }
    }
}
