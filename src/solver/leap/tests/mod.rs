mod leaping;
mod pouring;
mod programs;
