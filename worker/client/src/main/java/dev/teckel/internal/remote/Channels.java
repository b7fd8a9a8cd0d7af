package dev.teckel.internal.remote;

import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;

/** Makes the gRPC channel to a worker. */
final class Channels {
  /** Answers are small, but for the errors of a run, which may quote rows. */
  private static final int LARGEST_ANSWER = 256 << 20;

  private Channels() {}

  static ManagedChannel open(RemoteOptions options) {
    Metadata headers = new Metadata();
    options
        .token()
        .ifPresent(
            token ->
                headers.put(
                    Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER),
                    "Bearer " + token));
    return OkHttpChannelBuilder.forAddress(options.host(), options.port(), credentials(options))
        .maxInboundMessageSize(LARGEST_ANSWER)
        .disableServiceConfigLookUp()
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
        .build();
  }

  private static ChannelCredentials credentials(RemoteOptions options) {
    if (!options.tls()) {
      return InsecureChannelCredentials.create();
    }
    TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder();
    if (options.authority().isPresent()) {
      Path file = options.authority().get();
      try (InputStream in = Files.newInputStream(file)) {
        if (CertificateFactory.getInstance("X.509").generateCertificates(in).isEmpty()) {
          throw new IOException("it is empty");
        }
        tls.trustManager(file.toFile());
      } catch (IOException | CertificateException e) {
        throw TeckelException.invalid(
            Diagnostic.error(
                    ErrorCode.FIELD,
                    "the `ca` of backend `remote`, `" + file + "`, is no PEM file of certificates")
                .withNote(Failures.reason(e)));
      }
    }
    return tls.build();
  }
}
