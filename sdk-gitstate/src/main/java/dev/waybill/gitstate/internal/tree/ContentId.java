package dev.waybill.gitstate.internal.tree;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.core.Value;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Names a file's content by the hash that Git gives it. The record holds these, whatever keeps the files. */
public record ContentId(long high, long middle, int low) {
    /** Of no content at all. */
    public static final ContentId NONE = new ContentId(0, 0, 0);

    public static ContentId of(byte[] content) {
        return fromRaw(hash("blob", content));
    }

    public static ContentId fromRaw(byte[] hash) {
        ByteBuffer bytes = ByteBuffer.wrap(hash);
        return new ContentId(bytes.getLong(), bytes.getLong(), bytes.getInt());
    }

    public static ContentId read(Value stored) {
        String hex = stored.asString();
        if (hex.length() != 40 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw stored.invalid("must be a Git object id");
        }
        return fromRaw(HexFormat.of().parseHex(hex));
    }

    /** Uses the JDK's SHA-1, which is several times faster than JGit's. A Git server checks for collisions. */
    public static byte[] hash(String type, byte[] content) {
        try {
            MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
            sha1.update((type + " " + content.length + "\0").getBytes(US_ASCII));
            return sha1.digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-1", e);
        }
    }

    /** Forty hex digits. */
    public String name() {
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits(high) + hex.toHexDigits(middle) + hex.toHexDigits(low);
    }
}
