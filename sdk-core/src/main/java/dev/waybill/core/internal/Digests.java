package dev.waybill.core.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Digests in lower-case hex. Text is hashed as UTF-8. */
public final class Digests {
    private Digests() {}

    /**
     * A Kubernetes name of at most this length: the name itself if it fits, or else its start and a digest of the whole.
     * States are stored under the result, so it must never change.
     */
    public static String fitted(String name, int limit) {
        if (name.length() <= limit) {
            return name;
        }
        // The letter keeps it from ending in a number, which Terraform's kubernetes backend refuses.
        String ending = "-h" + sha256Hex(name).substring(0, 16);
        return name.substring(0, limit - ending.length()).replaceFirst("[.-]+$", "") + ending;
    }

    public static MessageDigest sha256() {
        return named("SHA-256");
    }

    public static String sha256Hex(byte[] bytes) {
        return HexFormat.of().formatHex(sha256().digest(bytes));
    }

    public static String sha256Hex(String text) {
        return sha256Hex(text.getBytes(UTF_8));
    }

    public static String sha256Hex(Path file) throws IOException {
        MessageDigest digest = sha256();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Only for names and checksums that another system defines. */
    public static MessageDigest md5() {
        return named("MD5");
    }

    public static String md5Hex(byte[] bytes) {
        return HexFormat.of().formatHex(md5().digest(bytes));
    }

    public static String md5Hex(String text) {
        return md5Hex(text.getBytes(UTF_8));
    }

    private static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has " + algorithm, e);
        }
    }
}
