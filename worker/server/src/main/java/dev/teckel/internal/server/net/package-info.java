/** The worker's one port: who may enter, and the gRPC and REST forms of its calls. */
@NullMarked
package dev.teckel.internal.server.net;

import org.jspecify.annotations.NullMarked;
