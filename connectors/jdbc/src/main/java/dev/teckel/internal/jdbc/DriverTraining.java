package dev.teckel.internal.jdbc;

import dev.teckel.internal.jdbc.parquet.ParquetCursor;
import dev.teckel.internal.jdbc.parquet.PlainParquet;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import javax.net.SocketFactory;

/**
 * Loads what a connection to a server needs, in the run from which the distribution's class-data
 * archives are made. That run has no server to connect to.
 */
final class DriverTraining {
  private DriverTraining() {}

  static void run(ConnectorContext run) {
    try {
      Mac login = Mac.getInstance("HmacSHA256");
      login.init(new SecretKeySpec(new SecureRandom().generateSeed(1), login.getAlgorithm()));
      login.doFinal(
          Normalizer.normalize("é", Normalizer.Form.NFKC).getBytes(StandardCharsets.UTF_8));
      SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(new char[1], new byte[1], 1, Byte.SIZE));
      exchangeRow(run.folder().resolve("training.parquet"));
      try (Socket unconnected = SocketFactory.getDefault().createSocket()) {
        unconnected.setTcpNoDelay(InetAddress.getAllByName("127.0.0.1")[0].isLoopbackAddress());
      }
    } catch (GeneralSecurityException | IOException failure) {
      throw new IllegalStateException("the drivers cannot be loaded", failure);
    }
  }

  private static void exchangeRow(Path file) throws IOException {
    try (PlainParquet rows = new PlainParquet(file, List.of(SimpleType.TIMESTAMP))) {
      rows.column(0).addLong(0);
      rows.endRow(Long.BYTES);
      rows.finish();
    }
    try (ParquetCursor rows = new ParquetCursor(file)) {
      rows.next();
      rows.column(0).next();
    }
  }
}
