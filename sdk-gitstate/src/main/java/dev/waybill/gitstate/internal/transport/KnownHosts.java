package dev.waybill.gitstate.internal.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.sshd.ServerKeyDatabase;
import org.jspecify.annotations.Nullable;

/** Strict host key checking against the text of a {@code known_hosts} file, for one login. */
final class KnownHosts implements ServerKeyDatabase {
    private final String text;
    private volatile @Nullable String refusal;

    KnownHosts(String text) {
        this.text = text;
    }

    /** Why the server's key was refused, if it was. */
    @Nullable
    String refusal() {
        return refusal;
    }

    @Override
    public List<PublicKey> lookup(String address, InetSocketAddress remote, Configuration config) {
        return listing(address, remote.getPort()).trusted();
    }

    @Override
    public boolean accept(
            String address,
            InetSocketAddress remote,
            PublicKey key,
            Configuration config,
            CredentialsProvider provider) {
        Listing listing = listing(address, remote.getPort());
        String offered =
                "the server's host key (" + KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key) + ")";
        if (contains(listing.revoked(), key)) {
            refusal = offered
                    + " is marked as revoked in the known hosts. Do not use this server until it has a new key.";
        } else if (contains(listing.trusted(), key)) {
            return true;
        } else if (listing.trusted().isEmpty()) {
            refusal = offered + " is unknown: no known host matches " + address
                    + ". Verify the key, then give its known_hosts line to GitAccess.Builder.knownHosts."
                    + listing.note();
        } else {
            refusal = offered + " differs from the known one. Either the key was replaced or this is not that server; "
                    + "find out which before changing the known hosts." + listing.note();
        }
        return false;
    }

    private Listing listing(String address, int port) {
        // JGit gives "[host]:port" for any port but 22.
        String host = address.replaceFirst("^\\[(.*)](:\\d+)?$", "$1");
        List<PublicKey> trusted = new ArrayList<>();
        List<PublicKey> revoked = new ArrayList<>();
        List<Integer> unreadable = new ArrayList<>();
        List<String> lines = text.lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            try {
                KnownHostEntry entry =
                        KnownHostEntry.parseKnownHostEntry(lines.get(index).strip());
                // A revoked key is revoked for every host, because the usual "*" matches here only on port 22.
                if (entry != null && ("revoked".equals(entry.getMarker()) || entry.isHostMatch(host, port))) {
                    PublicKey key = entry.getKeyEntry().resolvePublicKey(null, PublicKeyEntryResolver.FAILING);
                    if (entry.getMarker() == null) {
                        trusted.add(key);
                    } else if (entry.getMarker().equals("revoked")) {
                        revoked.add(key);
                    } else {
                        unreadable.add(index + 1);
                    }
                }
            } catch (IOException | GeneralSecurityException | RuntimeException e) {
                // OpenSSH also skips such lines. They are mentioned only if the login then fails.
                unreadable.add(index + 1);
            }
        }
        return new Listing(trusted, revoked, unreadable);
    }

    private static boolean contains(List<PublicKey> keys, PublicKey key) {
        return keys.stream().anyMatch(known -> KeyUtils.compareKeys(known, key));
    }

    private record Listing(List<PublicKey> trusted, List<PublicKey> revoked, List<Integer> unreadable) {
        String note() {
            return unreadable.isEmpty()
                    ? ""
                    : " Lines " + unreadable.subList(0, Math.min(10, unreadable.size()))
                            + " of the known hosts were skipped: they are malformed, name a certificate authority, "
                            + "or hold an Ed25519 key while org.bouncycastle:bcprov-jdk18on is missing.";
        }
    }
}
