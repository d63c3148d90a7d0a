package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;

/** A manifest that was read without fault proves unusable with its backend or its module. */
public final class InvalidManifestException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    InvalidManifestException(String message) {
        super(message);
    }
}
