package dev.teckel.internal.s3;

import dev.teckel.internal.connector.Bucket;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** A multipart upload, however small the object: only that is sent first and shown later. */
final class S3Upload implements Bucket.Upload {
  /** The metadata by which an object is known as ours when the answer to completing it is lost. */
  private static final String MARK = "teckel-upload";

  private static final int BUFFER = 1 << 16;

  private final S3Bucket bucket;
  private final String key;
  private final String mark = UUID.randomUUID().toString();
  private final String id;
  private List<CompletedPart> parts = List.of();
  private boolean ended;

  S3Upload(S3Bucket bucket, String key) throws IOException {
    this.bucket = bucket;
    this.key = key;
    Map<String, String> metadata = Map.of(MARK, mark);
    id =
        bucket
            .call(
                s3 ->
                    s3.createMultipartUpload(
                        request -> request.bucket(bucket.name()).key(key).metadata(metadata)))
            .uploadId();
  }

  S3Upload send(Path file, S3Transfers pieces) throws IOException {
    try {
      parts = pieces.transfer(Files.size(file), piece -> send(file, piece));
      return this;
    } catch (IOException | RuntimeException failure) {
      abort();
      throw failure;
    }
  }

  private CompletedPart send(Path file, S3Transfers.Piece piece) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      UploadPartRequest request =
          UploadPartRequest.builder()
              .bucket(bucket.name())
              .key(key)
              .uploadId(id)
              .partNumber(piece.number())
              .contentMD5(md5(new Slice(channel, piece)))
              .build();
      RequestBody body =
          RequestBody.fromContentProvider(
              () -> new Slice(channel, piece), piece.length(), "application/octet-stream");
      return CompletedPart.builder()
          .partNumber(piece.number())
          .eTag(bucket.call(s3 -> s3.uploadPart(request, body)).eTag())
          .build();
    }
  }

  private static String md5(InputStream bytes) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      byte[] buffer = new byte[BUFFER];
      for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
        digest.update(buffer, 0, count);
      }
      return Base64.getEncoder().encodeToString(digest.digest());
    } catch (NoSuchAlgorithmException absent) {
      throw new IOException("this Java has no MD5", absent);
    }
  }

  @Override
  public void complete() throws IOException {
    complete(CompleteMultipartUploadRequest.builder());
  }

  @Override
  public void completeOver(Optional<Bucket.Entry> expected) throws IOException {
    CompleteMultipartUploadRequest.Builder request = CompleteMultipartUploadRequest.builder();
    complete(
        expected.isPresent() ? request.ifMatch(expected.get().tag()) : request.ifNoneMatch("*"));
  }

  private void complete(CompleteMultipartUploadRequest.Builder request) throws IOException {
    request.bucket(bucket.name()).key(key).uploadId(id).multipartUpload(all -> all.parts(parts));
    try {
      bucket.call(s3 -> s3.completeMultipartUpload(request.build()));
    } catch (IOException failure) {
      // A retry is refused where the first attempt went through unanswered.
      if (bucket.head(key).filter(found -> mark.equals(found.metadata().get(MARK))).isEmpty()) {
        throw failure;
      }
    }
    ended = true;
  }

  @Override
  public void abort() {
    if (ended) {
      return;
    }
    ended = true;
    // The SDK sends nothing from a thread that was interrupted.
    boolean interrupted = Thread.interrupted();
    try {
      bucket.call(
          s3 ->
              s3.abortMultipartUpload(
                  request -> request.bucket(bucket.name()).key(key).uploadId(id)));
    } catch (IOException unreachable) {
      // No reader sees the parts, and the bucket's lifecycle rule clears them.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The bytes of a piece. Closing it leaves the file open, for a retry. */
  private static final class Slice extends InputStream {
    private final FileChannel file;
    private final long end;
    private long position;

    Slice(FileChannel file, S3Transfers.Piece piece) {
      this.file = file;
      position = piece.offset();
      end = position + piece.length();
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (position == end) {
        return -1;
      }
      int count =
          file.read(
              ByteBuffer.wrap(bytes, offset, (int) Math.min(length, end - position)), position);
      position += Math.max(0, count);
      return count;
    }
  }
}
