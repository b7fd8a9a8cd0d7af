package dev.teckel.internal.remote;

/** A frame that lives in a session on a worker. */
record Handle(String id) {}
