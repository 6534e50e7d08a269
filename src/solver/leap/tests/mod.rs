mod leaping;
mod pouring;
