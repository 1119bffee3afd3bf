//! Game trees and their evaluation.
