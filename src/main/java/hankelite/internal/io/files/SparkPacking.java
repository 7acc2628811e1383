package hankelite.internal.io.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** The forms besides gzip in which Spark packs text. A file that is cut short fails to unpack. */
final class SparkPacking {
  static final String ENDINGS = "bz2|deflate|lz4|snappy|zst";

  private SparkPacking() {}

  static InputStream unpacked(String file, InputStream packed, Configuration settings)
      throws IOException {
    String form = FilenameUtils.getExtension(file);
    var in = new BufferedInputStream(packed);
    return switch (form) {
      case "bz2" -> new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
      case "zst" -> new ZstdCompressorInputStream(in);
      case "deflate" -> new InflaterInputStream(in);
      default ->
          new CompressionCodecFactory(settings)
              .getCodecByName(form)
              .createInputStream(new WholeBlocks(packed));
    };
  }

  /** Hadoop reads a length by the byte and then its block in bulk, and would end quietly in one. */
  private static final class WholeBlocks extends BufferedInputStream {
    WholeBlocks(InputStream packed) {
      super(packed);
    }

    @Override
    public synchronized int read(byte[] block, int start, int length) throws IOException {
      int count = super.read(block, start, length);
      if (count < 0) {
        throw new ZipException("a block is cut short");
      }
      return count;
    }
  }
}
