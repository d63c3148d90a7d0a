apiVersion: platform.kratix.io/v1alpha1
kind: Promise
metadata:
  name: s3
spec:
  api:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: s3s.example.syntasso.io
    spec:
      group: example.syntasso.io
      scope: Namespaced
      names:
        kind: S3
        plural: s3s
        singular: s3
      versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            required:
            - spec
            properties:
              spec:
                type: object
                required:
                - team
                properties:
                  team:
                    type: string
                    description: The team that owns the bucket.
                    enum:
                    - mobile
                    - backend
                    - frontend
                    x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: cannot be changed
                  bucketName:
                    type: string
                    description: The bucket's name; <namespace>.<name> by default.
                  tags:
                    type: object
                    additionalProperties:
                      type: string
  workflows:
    resource:
      configure:
      - apiVersion: platform.kratix.io/v1alpha1
        kind: Pipeline
        metadata:
          name: configure
        spec:
          containers:
          - name: configure
            image: waybill-bucket-pipeline:0.1.0
            args:
            - dev.waybill.examples.founding.BucketPipeline
            securityContext:
              runAsNonRoot: true
              runAsUser: 65534
              allowPrivilegeEscalation: false
              readOnlyRootFilesystem: true
              capabilities:
                drop:
                - ALL
              seccompProfile:
                type: RuntimeDefault
      - apiVersion: platform.kratix.io/v1alpha1
        kind: Pipeline
        metadata:
          name: outputs
        spec:
          containers:
          - name: outputs
            image: waybill-bucket-pipeline:0.1.0
            args:
            - dev.waybill.examples.founding.OutputsPipeline
            securityContext:
              runAsNonRoot: true
              runAsUser: 65534
              allowPrivilegeEscalation: false
              readOnlyRootFilesystem: true
              capabilities:
                drop:
                - ALL
              seccompProfile:
                type: RuntimeDefault
          rbac:
            permissions:
            - apiGroups:
              - platform.kratix.io
              resources:
              - workplacements
              verbs:
              - list
            - apiGroups:
              - platform.kratix.io
              resources:
              - destinations
              verbs:
              - get
              resourceNamespace: '*'
            - apiGroups:
              - ""
              resources:
              - secrets
              verbs:
              - get
              resourceNames:
              - mobile-workspace
              - backend-workspace
              - frontend-workspace
