//! The native part of the Python package. `broadside/_native.pyi` has its types.

mod actions;
mod follower;
mod table;
mod tables;
mod view;

use pyo3::{exceptions::PyValueError, prelude::*};

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("PLANES", pyo3::types::PyTuple::new(module.py(), view::PLANES)?)?;
    module.add_class::<follower::Follower>()?;
    module.add_class::<tables::Tables>()
}

fn refusal(reason: impl ToString) -> PyErr {
    PyValueError::new_err(reason.to_string())
}
